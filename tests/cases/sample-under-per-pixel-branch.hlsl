// dxc: -T ps_6_6 -E main
Texture2D<float4> decal : register(t0);
Texture2D<float4> hits : register(t1);
SamplerState trilinear : register(s0);
cbuffer Options : register(b0) { float decalsOn; };

float4 main(float4 pixel : SV_Position) : SV_Target {
    float4 hit = hits.Load(int3(pixel.xy, 0));
    if (hit.w > 0) { // differs within a quad
        float2 at = hit.xy / hit.w;
        return decal.Sample(trilinear, at); // hint: divergent-derivative (implicit derivatives in divergent flow)
    }
    return 0;
}
