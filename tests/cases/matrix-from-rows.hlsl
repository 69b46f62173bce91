// dxc: -T ps_6_6 -E main
cbuffer Frame { float4x4 world; float4 tint; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    float3x3 m = float3x3(tint.xyz, tint.yzw, tint.zwx); result.xyz = m[0] + m._m00_m11_m22 + m._11_12_13;
    result.a = 1.0;
    return result;
}
