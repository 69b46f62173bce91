// dxc: -T ps_6_6 -E main
void fetch(out float v) { v = 1; }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    const float fixedValue = 0; fetch(fixedValue); // error: read-only
    result.a = 1.0;
    return result;
}
