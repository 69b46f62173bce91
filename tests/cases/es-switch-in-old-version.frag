// glslang: -S frag
#version 100
precision mediump float;
void main() { switch (1) { default: break; } } // error: unavailable
