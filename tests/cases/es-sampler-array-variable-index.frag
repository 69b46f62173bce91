// glslang: -S frag
#version 300 es
precision mediump float;
uniform sampler2D layers[2];
uniform int layer;
out vec4 result;
void main() { result = texture(layers[layer], vec2(0)); } // error: unavailable
