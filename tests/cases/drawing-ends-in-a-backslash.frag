// glslang: -S frag
#version 450
// A wave: /\/\ 
float wave(float x) { return abs(fract(x) - 0.5); }
out vec4 color;
void main() { color = vec4(wave(gl_FragCoord.x)); }
