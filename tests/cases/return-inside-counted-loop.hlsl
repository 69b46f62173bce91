// dxc: -T ps_6_6 -E main
float first(float x) { for (int i = 0; i < 4; i++) { if (x > i) return i; } } // error: return-value

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.a = 1.0;
    return result;
}
