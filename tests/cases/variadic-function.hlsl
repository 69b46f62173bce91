// dxc: -T ps_6_6 -E main
void note(float first, ...) {} // error: syntax
float4 main() : SV_Target { return 1; }
