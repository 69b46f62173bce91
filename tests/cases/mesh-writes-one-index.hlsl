// dxc: -T ms_6_6 -E main
struct Vertex { float4 at : SV_Position; };
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex corners[3], out indices uint3 faces[1]) {
    SetMeshOutputCounts(3, 1);
    corners[0].at = 0;
    faces[0].x = 0; // error: access
}
