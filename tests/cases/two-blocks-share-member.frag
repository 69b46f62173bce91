// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(binding = 5) uniform First { float gain; };
layout(binding = 6) uniform Second { float gain; }; // error: redefinition

void main() {
    result = vec4(0);
    result.a = 1.0;
}
