// dxc: -T cs_6_6 -E main
[numthreads(1, 1, 1)] void main(uint3 id : SV_GroupIndex) {}
