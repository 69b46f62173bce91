// dxc: -T ps_6_6 -E main
float fade(float by = 0.5);
float fade(float by = 0.5) { return by; } // error: declaration
float4 main() : SV_Target { return fade(); }
