// dxc: -T ps_6_6 -E main
#ifdef FOG || HAZE // warning: preprocessor (only FOG is tested)
#endif FOG
float4 main() : SV_Target { return 1; }
