// dxc: -T ms_6_8 -E main -spirv -fspv-target-env=vulkan1.2
struct Vertex { float4 position : SV_Position; };

[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    corners[0].position = 0;
    triangles[0] = uint3(0, 1, 2);
}
