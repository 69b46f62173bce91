// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
float two() { return 2.0; }
const float gain = two(); // error: constant-expression

void main() {
    result = vec4(0);
    result.a = 1.0;
}
