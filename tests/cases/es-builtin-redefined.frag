// glslang: -S frag
#version 300 es
precision mediump float;
float round(float x) { return floor(x + 0.5); } // error: redefinition
void main() { }
