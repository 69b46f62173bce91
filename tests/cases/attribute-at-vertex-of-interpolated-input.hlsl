// dxc: -T ps_6_1 -E main -spirv
struct Pixel {
    nointerpolation float3 corner : CORNER;
    float3 normal : NORMAL;
};
float3 main(Pixel pixel) : SV_Target {
    float3 first = GetAttributeAtVertex(pixel.corner, 0);
    return first + GetAttributeAtVertex(pixel.normal, 0); // error: argument
}
