// dxc: -T vs_6_6 -E main
float3 main(float3 position : POSITION) : SV_Position { return position; } // error: semantic
