// glslang: -S frag
#version 320 es
precision highp float;
in vec2 uv;
in Corners { vec2 shifts[2]; } corners;
out vec4 color;

void main() {
    color.xy = interpolateAtCentroid(corners.shifts[1]);
    color.z = interpolateAtCentroid(uv).x;
    color.w = interpolateAtCentroid(uv.x); // error: argument
}
