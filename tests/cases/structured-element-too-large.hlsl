// dxc: -T vs_6_6 -E main
struct Curve { float points[513]; };
StructuredBuffer<Curve> curves; // error: declaration
float4 main(uint id : SV_VertexID) : SV_Position { return curves[id].points[0]; }
