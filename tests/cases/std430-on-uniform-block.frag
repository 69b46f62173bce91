// glslang: -V --target-env vulkan1.2
#version 460
layout(std430, push_constant) uniform Draw { int band; } draw;
layout(std430, binding = 0) uniform Bands { float levels[8]; }; // error: declaration (std430 is for buffers and push constants)
layout(location = 0) out float level;

void main() {
    level = levels[draw.band];
}
