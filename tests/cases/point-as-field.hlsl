// dxc: -T ps_6_6 -E main
struct Hit { float3 point; }; // error: reserved-name

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.a = 1.0;
    return result;
}
