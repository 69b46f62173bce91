// dxc: -T ps_6_6 -E main
float4 main(float front : SV_IsFrontFace) : SV_Target { return front; } // error: semantic
