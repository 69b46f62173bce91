// glslang: -S frag
#version 330 core
// quiet: each of these only looks like a hazard
const int SIZE = 5;
uniform float time;
uniform float weights[4];
in vec2 uv;
out vec4 color;
float root(float x) { return x < 0.0 ? 0.0 : sqrt(x); }
void main() {
    float part = fract(time), centred = part - 0.5;
    float sum = root(centred) + sqrt(1.0 - part * part) + sqrt(sin(time) * 0.5 + 0.5) + sqrt(max(centred, 0.0));
    if (part > 0.5) sum += sqrt(centred);
    for (int i = 0; i < 4; i += 2) sum += weights[i + 1];
    for (int i = 0; i < 8; ++i) sum += weights[i / 2] + weights[i % 4];
    for (int i = 0; i < 8; ++i) {
        if (i == 4) break;
        sum += weights[i];
    }
    for (int i = 0; i < 8; ++i) {
        bool is_inside = i < 4;
        if (is_inside) sum += weights[i];
    }
    float level = -1.0;
    for (int i = 0; i < 4; ++i) {
        if (i > 0) sum += sqrt(level);
        level = weights[i];
    }
    color = vec4(sum + float(SIZE / 2));
}
