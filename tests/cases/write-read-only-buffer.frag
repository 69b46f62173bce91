// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(binding = 5) readonly buffer Data { float values[]; };

void main() {
    result = vec4(0);
    values[0] = 1.0; // error: read-only
    result.a = 1.0;
}
