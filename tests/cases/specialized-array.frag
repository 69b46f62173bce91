// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(constant_id = 0) const int taps = 4;

void main() {
    result = vec4(0);
    float weights[taps * 2]; weights[7] = 1.0;
    result.a = 1.0;
}
