// glslang: -V -S comp
#version 450
layout(binding = 0, r32f) uniform image2D depths;
layout(binding = 1, rgba8ui) uniform uimage2D colours;
void main() {
    imageAtomicExchange(depths, ivec2(0), 1.0);
    imageAtomicAdd(colours, ivec2(0), 1u); // error: access
}
