// dxc: -T vs_6_6 -E main
Texture2D heights;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Position {
    return uv.xyxy;
    return heights.Sample(bilinear, uv);
}
