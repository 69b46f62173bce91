// dxc: -T ps_6_6 -E main
Texture2D image;
SamplerState bilinear;
cbuffer Blur { int radius; };
float4 main(float2 uv : UV) : SV_Target {
    float4 sum = 0;
    for (int y = 0; y < 3; ++y) sum += image.Sample(bilinear, uv, int2(0, y));
    [unroll(3)] for (int z = 0; z < radius; ++z) sum += image.Sample(bilinear, uv, int2(z, z));
    for (int x = 0; x < radius; ++x) sum += image.Sample(bilinear, uv, int2(x, 0)); // error: texture-offset
    return sum;
}
