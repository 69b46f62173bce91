// glslang: -S frag
#version 120
attribute vec2 uv; // error: attribute in fragment
void main() { }
