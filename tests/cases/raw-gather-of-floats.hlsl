// dxc: -T ps_6_7 -E main
Texture2D<uint> bits;
Texture2D<float> depths;
SamplerState nearest;
uint4 main(float2 uv : UV) : SV_Target {
    uint4 raw = bits.GatherRaw(nearest, uv);
    return raw + depths.GatherRaw(nearest, uv); // error: argument
}
