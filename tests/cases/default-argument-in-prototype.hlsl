// dxc: -T ps_6_6 -E main
float scale(float x, float by = 2);
float scale(float x, float by) { return x * by; }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.x = scale(uv.x);
    result.a = 1.0;
    return result;
}
