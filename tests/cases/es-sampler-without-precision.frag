// glslang: -S frag
#version 300 es
precision mediump float;
uniform sampler3D volume; // error: declaration
void main() { }
