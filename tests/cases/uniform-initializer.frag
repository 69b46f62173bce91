// glslang: -S frag
#version 330 core
uniform float gain = 2.0;
void main() { }
