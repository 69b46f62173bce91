// dxc: -T ps_6_6 -E main -spirv
struct Pixel {
    centroid float2 uv : UV;
    nointerpolation uint material : MATERIAL;
    centroid uint tile : TILE; // error: flat
};
float4 main(Pixel pixel) : SV_Target { return pixel.uv.x + pixel.material + pixel.tile; }
