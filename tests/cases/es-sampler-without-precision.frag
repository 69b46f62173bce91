// glslang: -S frag
#version 300 es
precision mediump float;
uniform sampler3D volume; // error: es sampler without precision
void main() { }
