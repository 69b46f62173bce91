// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(binding = 5) writeonly buffer Data { float values[]; };

void main() {
    result = vec4(0);
    values[values.length() - 1] = 1.0;
    result.a = 1.0;
}
