// dxc: -T cs_6_6 -E main
RWStructuredBuffer<uint64_t> masks;
[numthreads(64, 1, 1)] void main(uint lane : SV_GroupIndex) {
    masks[0] = 1 << lane; // warning: shifted-literal
    masks[1] = 1ull << lane;
    masks[2] = uint64_t(1) << lane;
}
