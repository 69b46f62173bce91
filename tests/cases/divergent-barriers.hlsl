// dxc: -T lib_6_6
cbuffer Job { uint count; };
RWBuffer<uint> data;
static uint own_lane;
struct Ids { uint3 group : SV_GroupID; uint lane : SV_GroupIndex; };
void wait_in_helper() {
    GroupMemoryBarrierWithGroupSync(); // warning: divergent-barrier
}
void wait_below(uint limit) {
    if (limit < 8) DeviceMemoryBarrierWithGroupSync(); // warning: divergent-barrier
}
bool is_first() { return own_lane == 0; }

[shader("compute")] [numthreads(64, 1, 1)] void in_helper(Ids ids) {
    if (ids.lane < 32) wait_in_helper();
}
[shader("compute")] [numthreads(64, 1, 1)] void by_argument(Ids ids) {
    wait_below(ids.group.x);
    wait_below(ids.lane);
}
[shader("compute")] [numthreads(64, 1, 1)] void in_loop(uint lane : SV_GroupIndex) {
    for (uint i = lane; i < count; i += 64) AllMemoryBarrierWithGroupSync(); // warning: divergent-barrier
}
[shader("compute")] [numthreads(64, 1, 1)] void before_a_break(uint lane : SV_GroupIndex) {
    for (uint i = 0; i < count; ++i) {
        GroupMemoryBarrierWithGroupSync(); // warning: divergent-barrier
        if (data[lane] == i) break;
    }
}
[shader("compute")] [numthreads(64, 1, 1)] void after_a_continue(uint lane : SV_GroupIndex) {
    for (uint i = 0; i < count; ++i) {
        if (data[lane] == i) continue;
        GroupMemoryBarrierWithGroupSync(); // warning: divergent-barrier
    }
}
[shader("compute")] [numthreads(64, 1, 1)] void by_a_flag(uint lane : SV_GroupIndex) {
    own_lane = lane;
    bool is_done = false;
    if (is_first()) is_done = true;
    if (!is_done) GroupMemoryBarrierWithGroupSync(); // warning: divergent-barrier
}
[shader("compute")] [numthreads(64, 1, 1)] void in_a_switch(uint lane : SV_GroupIndex) {
    switch (lane) {
    case 0: GroupMemoryBarrierWithGroupSync(); break; // warning: divergent-barrier
    }
}
