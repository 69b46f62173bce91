// dxc: -T ps_6_6 -E main
float add(float a, b) { return a; } // error: unknown-type

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.a = 1.0;
    return result;
}
