// dxc: -T hs_6_6 -E main
struct Point { float4 at : POSITION; };
struct Patch {
    float edges[3] : SV_TessFactor;
};
Patch factors() { return (Patch)0; } // error: entry-point
[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Point main(InputPatch<Point, 3> points, uint own : SV_OutputControlPointID) { return points[own]; }
