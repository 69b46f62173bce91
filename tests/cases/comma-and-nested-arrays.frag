// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0);
    float grid[2][2] = { { 1, 2 }, { 3, 4 } }; result.x = (grid[0][1], grid[1].length());
    result.a = 1.0;
}
