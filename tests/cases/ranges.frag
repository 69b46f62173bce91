// glslang: -S frag
#version 330 core
uniform float time;
uniform float weights[4];
uniform uint bits;
in vec3 normal;
out vec4 color;
float square(float x) { return pow(x, 2.0); }
float hash(float x) { return fract(x * 43758.5); }
void main() {
    float sum = pow(sin(time), 2.0); // warning: math-domain
    sum += sqrt(hash(time) * 2.0 - 1.0); // warning: math-domain
    sum += square(fract(time) - 0.5); // warning: math-domain
    sum += acos(2.0 * cos(time)); // warning: math-domain
    sum += log(-1.0 - fract(time)); // warning: math-domain
    sum += acos(dot(normalize(normal), normalize(normal.zxy))); // hint: math-domain
    sum += asin(dot(normal, normal.zxy)); // hint: math-domain
    sum += sqrt(1.0 - dot(normal.xy, normal.xy)); // hint: math-domain
    sum += pow(normal.x - 0.5, 2.0); // hint: math-domain
    for (int i = -2; i <= 2; ++i) sum += pow(float(i), 2.0); // warning: math-domain
    for (int i = 4; i > 0; --i) sum += weights[i]; // warning: index-range
    for (int i = 0; i < 4; ++i) sum += weights[i - 1]; // warning: index-range
    for (int i = 0; i < 4; ++i) sum += normal[i]; // warning: index-range
    for (uint i = 0u; i <= 32u; ++i) sum += float(bits >> i); // warning: shift-range
    sum += float(1 << 32); // warning: shift-range
    sum += clamp(sum, 1.0, 0.0); // warning: crossed-bounds
    sum += float(1 / int(bits)); // warning: integer-division
    sum *= 16 / 9; // warning: integer-division
    if (bits - 1u >= 0u) sum = 0.0; // warning: constant-comparison
    color = vec4(sum);
}
