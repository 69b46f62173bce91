// glslang: -V -S frag
float gain;
#version 450 // error: preprocessor
void main() { }
