// dxc: -T ps_6_6 -E main
RWStructuredBuffer<float> sums;

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    InterlockedAdd(sums[0], 1.5); // error: no-overload
    result.a = 1.0;
    return result;
}
