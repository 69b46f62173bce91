// Tone maps a multisampled target. It has one mistake,
// on purpose: a Texture2DMS cannot be sampled.
cbuffer Resolve : register(b0)
{
    float2 jitter;
    float3 tint;
    float3 lift;
    float exposure;
};

Texture2DMS<float4> scene : register(t1);
SamplerState linearClamp : register(s2);

float4 PSMain(float2 uv : TEXCOORD0) : SV_Target
{
    float4 hdr = scene.Sample(linearClamp, uv + jitter);
    float3 color = hdr.rgb * tint * exposure + lift;
    return float4(color / (1.0 + color), hdr.a);
}
