// dxc: -T cs_6_6 -E main
RWStructuredBuffer<uint> counts;
[numthreads(8, 8, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    counts[id.xy] = 1; // error: argument
}
