// glslang: -S frag
#version 300 es
precision mediump float;
out vec4 result;
void main() { result = vec4(pow(result.x, 2)); } // error: no-overload
