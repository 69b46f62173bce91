// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
float[2] pair() { return float[](1, 2); }

void main() {
    result = vec4(0);
    result.x = pair()[1];
    result.a = 1.0;
}
