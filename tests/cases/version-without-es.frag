// glslang: -S frag
#version 300 // error: version without es
void main() { }
