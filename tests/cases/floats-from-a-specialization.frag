// glslang: -V -S frag
#version 450
layout(constant_id = 0) const int TAPS = 4;
layout(constant_id = 1) const float RADIUS = 1.0;
const int WIDTH = 2 * TAPS + 1;
const float SIGN = TAPS > 2 ? 1.0 : -1.0;
float diameter = 2.0 * RADIUS;
const float WEIGHT = 1.0 / WIDTH; // error: constant-expression
void main() { const float area = RADIUS * RADIUS; }
