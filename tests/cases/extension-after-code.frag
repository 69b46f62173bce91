// glslang: -S frag
#version 300 es
precision mediump float;
#extension GL_OES_sample_variables : enable
void main() { }
