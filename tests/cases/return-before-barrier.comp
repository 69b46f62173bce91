// glslang: -V
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { float values[]; };
layout(push_constant) uniform Job { uint total; } job;
shared float row[64];

void main() {
    uint lane = gl_LocalInvocationID.x;
    if (gl_GlobalInvocationID.x >= job.total) return; // some threads leave before the barrier
    row[lane] = values[gl_GlobalInvocationID.x];
    barrier(); // warning: divergent-barrier (not reached by the whole group)
    values[gl_GlobalInvocationID.x] = row[63u - lane];
}
