// glslang: -S frag
#version 300 es
precision mediump float;
out vec4 first;
out vec4 second;
void main() { }
