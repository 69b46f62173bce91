// glslang: -S frag
#version 300 es
precision mediump float;
float round(float x) { return floor(x + 0.5); } // error: es builtin redefined
void main() { }
