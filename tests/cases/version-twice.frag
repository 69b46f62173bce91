// glslang: -V -S frag
#version 450
#version 450 // error: version twice
void main() { }
