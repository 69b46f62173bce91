// glslang: -V -S frag
#version 450
int main() { return 0; } // error: entry-point
