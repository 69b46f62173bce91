// glslang:
#version 330 core
const int KNOTS = 5;
uniform float knots[KNOTS];
in vec3 position;

void main() {
    float lift = 0.0;
    for (int k = 0; k < KNOTS; ++k) // one pass too many
        lift += abs(knots[k + 1] - knots[k]); // warning: index-range (reads element 5 of 5)
    gl_Position = vec4(position.x, position.y + lift, position.z, 1.0);
}
