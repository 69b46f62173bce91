// glslang: -V -S frag
#version 450
#version 450 // error: preprocessor
void main() { }
