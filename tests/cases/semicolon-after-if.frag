// glslang: -V
#version 450
layout(location = 0) in vec4 colour;
layout(location = 0) out vec4 result;

void main() {
    result = colour;
    if (!gl_FrontFacing); // warning: empty-body (the if has an empty body)
        result.rgb *= 0.25; // always runs
}
