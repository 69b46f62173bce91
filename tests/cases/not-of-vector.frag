// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0);
    bvec2 b = !lessThan(uv, vec2(1)); // error: operands
    result.a = 1.0;
}
