// glslang: -S frag
#version 100
precision mediump float;
void main() { gl_FragColor = vec4(1.0f); } // error: unavailable
