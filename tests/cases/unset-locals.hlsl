// dxc: -T lib_6_6 -Vd
struct Hit { float depth; float3 normal; void clear() { depth = 0; } float shade() { return normal.z * depth; } };
cbuffer Options { uint mode; uint count; };
void add(inout float sum, float more) { sum += more; }
void fill(out float2 pair) { pair = 1; }
float first(float4 all) { return all.x; }

export float of_itself(float x) {
    float scale = scale * x; // warning: unset-value
    return scale;
}
export float of_member() {
    Hit hit;
    hit.clear();
    return hit.shade(); // warning: unset-value
}
export float through_inout() {
    float sum;
    add(sum, 1); // warning: unset-value
    return sum;
}
export float of_one_side(float x) {
    float sign;
    if (x > 0) sign = 1;
    else if (x < 0) sign = -1;
    return sign; // warning: unset-value
}
export float of_search(float4 all) {
    float found;
    for (uint i = 0; i < 4; ++i) {
        if (all[i] > 0) { found = all[i]; break; }
    }
    return found; // warning: unset-value
}
export float of_array(float x) {
    float bins[4];
    for (uint i = 0; i < 4; ++i) bins[i] += x; // warning: unset-value
    return bins[0];
}
export float of_matrix(float3 v) {
    float3x3 basis;
    basis[0] = v;
    basis[1] = v.yzx;
    return mul(basis, v).x; // warning: unset-value
}
export float of_counter() {
    float sum = 0;
    for (uint i; i < count; ++i) sum += 1; // warning: unset-value
    return sum;
}
export float of_maximum(float4 all) {
    float most;
    for (uint i = 0; i < 4; ++i) most = max(most, all[i]); // warning: unset-value
    return most;
}
export float of_best(float4 all) {
    float best;
    for (uint i = 0; i < 4; ++i) {
        if (all[i] > best) best = all[i]; // warning: unset-value
    }
    return best;
}
export void read_first(out float total) {
    total += 1; // warning: unset-value
}
export void left_unwritten(float x, out float root) { // warning: unset-output
    if (x < 0) return;
    root = sqrt(x);
}
export bool says_so(float x, out float root) { // hint: unset-output
    if (x < 0) return false;
    root = sqrt(x);
    return true;
}
export float regardless(float x) {
    float root = 0, other;
    if (says_so(x, other)) x = other;
    says_so(x, root);
    return root; // warning: unset-value
}
export void for_nothing() {
    float unset;
    float twice = unset * 2; // hint: unset-value
}
