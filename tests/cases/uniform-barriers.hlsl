// dxc: -T lib_6_6
// quiet: each of these only looks like a hazard
cbuffer Job { uint count; };
RWBuffer<uint> data;
groupshared uint total;
struct Ids { uint3 group : SV_GroupID; uint lane : SV_GroupIndex; };
uint twice(uint x) { if (x > 9) return 0; return 2 * x; }

[shader("compute")] [numthreads(64, 1, 1)] void by_the_group(Ids ids, uint3 id : SV_DispatchThreadID) {
    data[twice(ids.lane)] = 0;
    if (twice(ids.group.x) >= count || id.y >= count || id.x / 64 >= count) return;
    GroupMemoryBarrierWithGroupSync();
}
[shader("compute")] [numthreads(64, 1, 1)] void after_meeting_again(uint lane : SV_GroupIndex) {
    if (lane == 0) total = data[0];
    for (uint i = lane; i < count; i += 64) { if (data[i] == 0) break; }
    GroupMemoryBarrierWithGroupSync();
    for (uint step = 0; step < total; ++step) {
        GroupMemoryBarrierWithGroupSync();
        if (lane < step) continue;
        data[lane] = step;
    }
}
[shader("compute")] [numthreads(64, 1, 1)] void in_whole_passes(uint lane : SV_GroupIndex) {
    for (uint i = lane; i < 256; i += 64) GroupMemoryBarrierWithGroupSync();
    if (lane == 0) GroupMemoryBarrier();
}
[shader("compute")] [numthreads(64, 1, 1)] void on_the_other_side(uint lane : SV_GroupIndex) {
    if (count == 0) { if (lane == 0) return; data[lane] = 0; }
    else GroupMemoryBarrierWithGroupSync();
}
