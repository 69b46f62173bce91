// dxc: -T cs_6_6 -E main
[numthreads(1, 1, 1)] void main(float3 id : SV_DispatchThreadID) {}
