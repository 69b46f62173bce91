// glslang: -V -S frag
float gain;
#version 450 // error: version after code
void main() { }
