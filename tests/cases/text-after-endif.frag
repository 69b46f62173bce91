// glslang: -V -S frag
#version 450
#ifdef FOG
#endif FOG // error: preprocessor
void main() {}
