// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0);
    result.x = clamp(uv.x, 0, 1) + pow(2, 3) + mod(5, 2) + max(uv.x, 0);
    result.a = 1.0;
}
