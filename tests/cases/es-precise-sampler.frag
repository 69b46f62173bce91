// glslang: -S frag
#version 300 es
precision mediump float;
precision lowp sampler3D;
uniform sampler3D volume; uniform highp usampler2D ids; uniform samplerCube sky;
void main() { }
