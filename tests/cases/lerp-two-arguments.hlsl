// dxc: -T ps_6_6 -E main
cbuffer Frame { float4x4 world; float4 tint; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result = lerp(result, tint); // error: no-overload
    result.a = 1.0;
    return result;
}
