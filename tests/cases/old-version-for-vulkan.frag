// glslang: -V -S frag
#version 120 // error: preprocessor
void main() { }
