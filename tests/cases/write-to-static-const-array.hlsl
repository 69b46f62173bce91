// dxc: -T ps_6_6 -E main
static const float weights[2] = { 1, 2 };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    weights[0] = 1; // error: read-only
    result.a = 1.0;
    return result;
}
