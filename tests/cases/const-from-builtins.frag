// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
const float third = sqrt(2.0) / length(vec2(1, 2)); const int size = int(third * 8.0) + 1;

void main() {
    result = vec4(0);
    float taps[size];
    result.a = 1.0;
}
