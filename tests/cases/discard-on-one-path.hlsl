// dxc: -T ps_6_6 -E main
float keep(float x) { if (x > 0) return x; else discard; } // error: return-value

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.a = 1.0;
    return result;
}
