// glslang: -V -S comp
#version 450
// quiet: each of these only looks like a hazard
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { float values[]; };
shared float row[128], sides[2][64], bands[64][4], first;
shared uint count;
void wait() { barrier(); }
void main() {
    uint lane = gl_LocalInvocationID.x;
    row[lane] = values[lane];
    row[lane + 64u] = row[lane] * 2.0;
    if (lane == 0u) { first = row[0]; count = 0u; values[0] = first; }
    wait();
    atomicAdd(count, 1u);
    atomicMax(count, 2u);
    row[lane] = row[lane + 64u] + first;
    sides[1][lane] = sides[0][63u - lane];
    for (uint gap = 32u; gap > 0u; gap >>= 1) {
        if (lane < gap) {
            for (int band = 0; band < 4; ++band) bands[lane][band] += bands[lane + gap][band];
        }
        barrier();
    }
    values[lane] = row[63u - lane] + float(count);
}
