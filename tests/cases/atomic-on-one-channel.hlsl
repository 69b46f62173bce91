// dxc: -T cs_6_6 -E main
RWTexture2D<uint2> counts;
RWStructuredBuffer<uint2> totals;
[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    InterlockedAdd(totals[0].x, 1);
    InterlockedAdd(counts[id].x, 1); // error: access
}
