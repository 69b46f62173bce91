// glslang: -V -S vert
#version 450
layout(location = 0) flat in int id; // error: stage-interface
void main() { }
