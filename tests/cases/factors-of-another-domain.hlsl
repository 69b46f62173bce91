// dxc: -T hs_6_6 -E main
struct Point { float4 at : POSITION; };
struct Patch {
    float edges[4] : SV_TessFactor; // error: entry-point
    float inside : SV_InsideTessFactor;
};
Patch factors() { return (Patch)0; }
[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Point main(InputPatch<Point, 3> points, uint own : SV_OutputControlPointID) { return points[own]; }
