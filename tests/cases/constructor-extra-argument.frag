// glslang: -V -S frag
#version 450
layout(binding = 0) uniform Frame { mat4 world; vec4 tint; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0);
    result = vec4(tint, 1.0); // error: constructor
    result.a = 1.0;
}
