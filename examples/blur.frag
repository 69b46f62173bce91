#version 450

// One direction of a separable Gaussian blur.
layout(set = 0, binding = 0) uniform sampler2D source;
layout(set = 0, binding = 1, std140) uniform Blur {
    vec2 direction;
    float level;
    float weights[4];
} blur;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    vec2 stride = blur.direction / vec2(textureSize(source, int(blur.level)));
    color = textureLod(source, uv, blur.level) * blur.weights[0];
    for (int i = 1; i < 4; ++i) {
        vec2 offset = stride * float(i);
        color += textureLod(source, uv + offset, blur.level) * blur.weights[i];
        color += textureLod(source, uv - offset, blur.level) * blur.weights[i];
    }
}
