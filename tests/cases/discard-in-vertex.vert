// glslang: -V -S vert
#version 450
void main() { discard; } // error: stage
