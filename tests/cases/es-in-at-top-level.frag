// glslang: -S frag
#version 100
precision mediump float;
in vec2 uv; // error: es in at top level
void main() { }
