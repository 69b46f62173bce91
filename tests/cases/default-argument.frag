// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
float scale(float x, float by = 2.0) { return x * by; } // error: declaration

void main() {
    result = vec4(0);
    result.a = 1.0;
}
