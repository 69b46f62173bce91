// glslang: -S frag
#version 330 core
#define TWICE (x) (2 * x)
void main() { int a = TWICE(1); } // error: unknown-name
