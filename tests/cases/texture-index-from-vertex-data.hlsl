// dxc: -T ps_6_6 -E main
Texture2D<float4> sheets[16] : register(t0);
SamplerState bilinear : register(s0);
struct Sprite { float2 uv : TEXCOORD0; nointerpolation uint sheet : SHEET; };

float4 main(Sprite sprite) : SV_Target {
    return sheets[sprite.sheet].Sample(bilinear, sprite.uv); // warning: non-uniform-index (the index varies within a wave)
}
