// dxc: -T vs_6_6 -E main
float4 main(int vertex : SV_VertexID) : SV_Position { // error: semantic
    return vertex;
}
