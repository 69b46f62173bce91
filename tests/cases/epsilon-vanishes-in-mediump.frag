// glslang:
#version 100
precision mediump float;
varying vec4 premultiplied;
const float TINY = 1e-9; // warning: constant-range (zero in 16-bit floats)

void main() {
    vec3 straight = premultiplied.rgb / (premultiplied.a + TINY); // can still divide by zero
    gl_FragColor = vec4(straight, 1.0);
}
