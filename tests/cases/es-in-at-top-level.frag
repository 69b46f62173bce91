// glslang: -S frag
#version 100
precision mediump float;
in vec2 uv; // error: unavailable
void main() { }
