// dxc: -T ps_6_6 -E main
cbuffer Sun : register(b0) { float3 toSun; };

float4 main(float3 normal : NORMAL) : SV_Target {
    normalize(normal); // warning: unused-result (the result is thrown away)
    return saturate(dot(normal, toSun));
}
