// glslang: -S frag
#version 100
precision mediump float;
uniform sampler2D layers[2];
void main() { for (int i = 0; i < 2; i++) gl_FragColor += texture2D(layers[i], vec2(0)); }
