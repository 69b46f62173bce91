// dxc: -T ps_6_6 -E main
StructuredBuffer<uint> counts;

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    InterlockedAdd(counts[0], 1); // error: read-only
    result.a = 1.0;
    return result;
}
