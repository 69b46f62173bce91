// glslang: -S frag
#version 330 core
layout(binding = 0) uniform sampler2D albedo; // error: unavailable
void main() { }
