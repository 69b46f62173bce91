// dxc: -T vs_6_6 -E main
float4 main(float id : SV_VertexID) : SV_Position { return id; } // error: semantic
