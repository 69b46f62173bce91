// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0);
    [unroll] for (int i = 0; i < 2; i++) result += 1.0; // error: syntax
    result.a = 1.0;
}
