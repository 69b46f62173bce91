// glslang: -S frag
#version 100
precision mediump float;
void main() { gl_FragColor = vec4(dFdx(1.0)); } // error: unavailable
