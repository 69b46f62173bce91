// glslang: -V -S frag
#version 450
layout(binding = 0) in sampler2D albedo; // error: declaration (and nothing about its binding or location)
void main() {}
