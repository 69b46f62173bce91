// glslang: -S comp
#version 310 es
layout(local_size_y = 4) in;
layout(local_size_x = 2 * 4) in; // error: unavailable
void main() {}
