// dxc: -T ps_6_6 -E main
#define SCALE 0.5
#if SCALE > 0 // error: preprocessor
#endif
float4 main() : SV_Target { return 1; }
