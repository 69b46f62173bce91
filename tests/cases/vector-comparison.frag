// glslang: -V -S frag
#version 450
layout(binding = 0) uniform Frame { mat4 world; vec4 tint; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0);
    if (uv > vec2(0.5)) result = tint; // error: operands
    result.a = 1.0;
}
