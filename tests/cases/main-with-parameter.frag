// glslang: -V -S frag
#version 450
void main(vec2 uv) { } // error: entry-point
