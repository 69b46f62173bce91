// glslang: -V -S comp
#version 450
layout(local_size_x = 0) in; // error: declaration
void main() { }
