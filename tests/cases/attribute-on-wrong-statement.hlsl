// dxc: -T ps_6_6 -E main
StructuredBuffer<float4> splats : register(t0);
cbuffer Paint : register(b0) { uint splatCount; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float ink = 0;
    [branch] // warning: attribute (applies to if and switch only)
    for (uint n = 0; n < splatCount; ++n)
        ink += step(distance(uv, splats[n].xy), splats[n].z);
    return ink;
}
