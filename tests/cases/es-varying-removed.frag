// glslang: -S frag
#version 300 es
precision mediump float;
varying vec2 uv; // error: unavailable
void main() { }
