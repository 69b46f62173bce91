// glslang: -S frag
#version 120
attribute vec2 uv; // error: stage
void main() { }
