// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
float pick(int a, float b) { return b; }
float pick(float a, int b) { return a; }

void main() {
    result = vec4(0);
    result.x = pick(1, 2); // error: no-overload
    result.a = 1.0;
}
