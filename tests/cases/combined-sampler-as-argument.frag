// glslang: -V
#version 450
layout(binding = 0) uniform texture2D glyphs;
layout(binding = 1) uniform sampler bilinear;
layout(location = 0) in vec2 uv;
layout(location = 0) out float coverage;

float edge(sampler2D field) { return step(0.5, texture(field, uv).r); }

void main() {
    coverage = edge(sampler2D(glyphs, bilinear)); // error: argument (may only be combined in a built-in call)
}
