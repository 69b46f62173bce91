// glslang:
#version 330 core
in vec2 uv;
out vec4 result;

void main() {
    float side = fract(uv.x) - 0.5;
    float shade = 1.0 - 4.0 * pow(side, 2.0); // warning: math-domain (the base is negative half the time)
    result = vec4(vec3(shade), 1.0);
}
