// dxc: -T gs_6_8 -E main -spirv
struct Vertex { float4 position : SV_Position; };

[maxvertexcount(3)]
void main(triangle Vertex corners[3], inout TriangleStream<Vertex> stream) {
    stream.Append(corners[0]);
    stream.RestartStrip();
}
