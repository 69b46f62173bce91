// dxc: -T lib_6_6
// quiet: each of these only looks like a hazard
struct Hit { float depth; float3 normal; };
cbuffer Options { uint mode; uint count; };
RWBuffer<uint> counter;
Texture2D image;
void fill(out float2 pair) { pair = 1; }
float first(float4 all) { return all.x; }
float depth_of(Hit hit) { return hit.depth; }
void gather(bool is_first, inout float sum) { if (is_first) sum = 0; else sum += 1; }

export float under_the_same_condition(float x) {
    float lit;
    if (mode == 1) lit = x;
    x *= 2;
    if (mode == 1) x += lit;
    return x;
}
export float by_two_conditions(float x) {
    float side;
    if (x > 0) side = 1;
    if (x <= 0) side = 2;
    return side;
}
export float after_leaving(float x) {
    float root;
    if (x > 0) root = sqrt(x);
    if (x <= 0) return 0;
    return root;
}
export float from_the_pass_before(float4 all) {
    float last, rise = 0;
    for (uint i = 0; i < 4; ++i) {
        if (i > 0) rise += all[i] - last;
        last = all[i];
    }
    return rise;
}
export float from_the_first_pass(float4 all) {
    float base, rise = 0;
    for (uint i = 0; i < 4; ++i) {
        if (i == 0) base = all[i];
        rise += all[i] - base;
    }
    return rise;
}
export float from_a_later_pass(float x) {
    float kept;
    for (uint i = 0; ; ++i) {
        if (i == 3) break;
        kept = x;
    }
    return kept;
}
export float in_parts(float x) {
    float4 some;
    some.x = x;
    fill(some.zw);
    Hit hit;
    hit.depth = x;
    Hit copy = hit;
    return first(some) + some.w + depth_of(copy) + (some * 2).x;
}
export float by_every_case() {
    float gain;
    switch (mode) {
    case 0:
    case 1: gain = 1; break;
    default: gain = 2;
    }
    return gain;
}
export float by_builtins(float x) {
    float sine, cosine;
    uint width, height, before;
    sincos(x, sine, cosine);
    image.GetDimensions(width, height);
    if (WaveIsFirstLane()) InterlockedAdd(counter[0], 1, before);
    return sine + cosine + width + height + WaveReadLaneFirst(before);
}
export float by_a_flag() {
    float sum;
    gather(true, sum);
    gather(false, sum);
    return sum;
}
export float in_a_condition(float x) {
    float part;
    return x > 0 && (part = frac(x)) > 0.5 ? part : 0;
}
