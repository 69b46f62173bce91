// dxc: -T ps_6_6 -E main
typedef float2 Pair[2];

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    Pair pair = { uv, uv }; result.xy = pair[1];
    result.a = 1.0;
    return result;
}
