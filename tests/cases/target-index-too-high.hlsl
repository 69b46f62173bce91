// dxc: -T ps_6_6 -E main
float4 main() : SV_Target8 { return 1; } // error: semantic
