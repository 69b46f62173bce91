// glslang: -V -S frag
#version 120 // error: old version for vulkan
void main() { }
