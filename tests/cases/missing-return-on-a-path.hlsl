// dxc: -T ps_6_6 -E main
float sign2(float x) { if (x > 0) return 1; } // error: return-value

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.a = 1.0;
    return result;
}
