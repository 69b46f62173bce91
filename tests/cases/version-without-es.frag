// glslang: -S frag
#version 300 // error: preprocessor
void main() { }
