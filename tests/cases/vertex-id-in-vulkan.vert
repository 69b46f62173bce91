// glslang: -V -S vert
#version 450
void main() { gl_Position = vec4(gl_VertexID); } // error: unavailable
