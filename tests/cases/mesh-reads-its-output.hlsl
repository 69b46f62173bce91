// dxc: -T ms_6_6 -E main
struct Vertex { float4 at : SV_Position; };
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex corners[3], out indices uint3 faces[1]) {
    SetMeshOutputCounts(3, 1);
    corners[0].at = 0;
    corners[1].at = corners[0].at; // error: access
    faces[0] = uint3(0, 1, 2);
}
