// dxc: -T vs_6_6 -E main
struct Vertex {
    float3 morphs[3] : POSITION0;
    float3 rest : POSITION2; // error: semantic (the array already takes indices 0 to 2)
};

float4 main(Vertex v) : SV_Position {
    return float4(v.rest + v.morphs[0] + v.morphs[1] + v.morphs[2], 1);
}
