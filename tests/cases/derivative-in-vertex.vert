// glslang: -V -S vert
#version 450
void main() { gl_Position = vec4(dFdx(1.0)); } // error: stage
