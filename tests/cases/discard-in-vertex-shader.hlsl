// dxc: -T vs_6_6 -E main
float4 main(float4 p : POSITION) : SV_Position { if (p.x < 0) discard; return p; } // error: stage
