// glslang: -V -S frag
#version 450
#define GL_FAST 1 // error: preprocessor
void main() { }
