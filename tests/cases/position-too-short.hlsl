// dxc: -T ps_6_6 -E main
float4 main(float2 position : SV_Position) : SV_Target { return position.x; } // error: semantic
