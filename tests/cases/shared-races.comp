// glslang: -V -S comp
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) buffer Data { float values[]; };
shared float tile[8][8], row[64], ring[64], all_lanes[64], first;
shared uint count;
void store(uint at, float value) { row[at] = value; }
void main() {
    uint lane = gl_LocalInvocationIndex;
    uvec2 cell = gl_LocalInvocationID.xy;
    float sum = 0.0;
    tile[cell.y][cell.x] = values[lane];
    sum += tile[cell.x][cell.y]; // warning: shared-race
    store(lane, sum);
    memoryBarrierShared();
    if (lane > 0u) sum += row[lane - 1u]; // warning: shared-race
    ring[lane] = sum;
    sum += ring[(lane + 1u) % 64u]; // warning: shared-race
    all_lanes[lane] = sum;
    if (lane == 0u) {
        for (uint i = 0u; i < 64u; ++i) sum += all_lanes[i]; // warning: shared-race
        first = sum;
        count = 0u;
    }
    atomicAdd(count, 1u); // warning: shared-race
    values[lane] = first; // warning: shared-race
}
