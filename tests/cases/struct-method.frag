// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
struct Curve { float k; float apply(float x) { return x * k; } }; // error: declaration

void main() {
    result = vec4(0);
    result.a = 1.0;
}
