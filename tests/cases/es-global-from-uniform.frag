// glslang: -S frag
#version 300 es
precision mediump float;
uniform float time;
float phase = time * 2.0; // error: constant-expression
void main() { }
