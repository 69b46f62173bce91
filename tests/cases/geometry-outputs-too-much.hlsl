// dxc: -T gs_6_6 -E main
struct Vertex { float4 at : SV_Position; float fade : FADE; };
[maxvertexcount(205)] // error: entry-point
void main(triangle Vertex corners[3], inout TriangleStream<Vertex> stream) { stream.Append(corners[0]); }
