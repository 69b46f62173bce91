// dxc: -T cs_6_6 -E main
[numthreads(1, 1, 1)] float main() : SV_Target { return 1; } // error: semantic
