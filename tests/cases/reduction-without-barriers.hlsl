// dxc: -T cs_6_6 -E main
StructuredBuffer<float> speeds : register(t0);
RWStructuredBuffer<float> fastest : register(u0);
groupshared float best[128];

[numthreads(128, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint slot : SV_GroupIndex) {
    best[slot] = speeds[id.x];
    GroupMemoryBarrierWithGroupSync();
    for (uint gap = 64; gap > 0; gap >>= 1) {
        if (slot < gap)
            best[slot] = max(best[slot], best[slot + gap]); // warning: shared-race (races with the previous step)
    }
    if (slot == 0) fastest[group.x] = best[0];
}
