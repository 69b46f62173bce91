// dxc: -T ps_6_6 -E main
#ifdef FOG || HAZE // warning: preprocessor (only FOG is tested)
#else FOG
#endif FOG
#if 1
#else if HAZE // warning: preprocessor
#endif
float4 main() : SV_Target { return 1; }
