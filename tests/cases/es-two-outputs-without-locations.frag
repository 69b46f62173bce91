// glslang: -S frag
#version 300 es
precision mediump float;
layout(location = 0) out vec4 first;
out vec4 second; // warning: stage-interface
void main() { first = second = vec4(1.0); }
