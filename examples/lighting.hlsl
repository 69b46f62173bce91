#include "lights.hlsli"

// A vector may not cross a 16-byte row, so this order wastes space.
cbuffer Scene : register(b0)
{
    float4x4 shadowMatrix;
    float2 uvScale;
    float3 ambient;
    float3 sunColor;
    uint lightCount;
};

Texture2D<float4> albedoMap : register(t1);
Texture2D<float> shadowMap : register(t2);
StructuredBuffer<PointLight> lights : register(t3);
SamplerState linearWrap : register(s4);
SamplerComparisonState shadowSampler : register(s5);

struct Surface
{
    float4 clip : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};

float SunVisibility(float3 position)
{
#if SHADOWS
    float4 projected = mul(shadowMatrix, float4(position, 1.0));
    return shadowMap.SampleCmpLevelZero(shadowSampler, projected.xy, projected.z);
#else
    return 1.0;
#endif
}

float4 PSMain(Surface surface) : SV_Target
{
    float3 normal = normalize(surface.normal);
    float3 light = ambient + sunColor * SunVisibility(surface.position);
    for (uint i = 0; i < lightCount; ++i)
        light += Diffuse(lights[i], surface.position, normal);

    float4 albedo = albedoMap.Sample(linearWrap, surface.uv * uvScale);
    return float4(albedo.rgb * light, albedo.a);
}
