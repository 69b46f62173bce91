// glslang: -V
#version 450
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba32f) uniform image2D picture;
const int APRON = 32;
const int SIDE = 16 + 2 * APRON;
shared vec4 tile[SIDE][SIDE]; // warning: workgroup-limit (100 KiB of shared memory)

void main() {
    ivec2 cell = ivec2(gl_LocalInvocationID.xy);
    tile[cell.y + APRON][cell.x + APRON] = imageLoad(picture, ivec2(gl_GlobalInvocationID.xy));
    barrier();
    imageStore(picture, ivec2(gl_GlobalInvocationID.xy), tile[cell.x + APRON][cell.y + APRON]);
}
