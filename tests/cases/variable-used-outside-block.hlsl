// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    if (uv.x > 0) { float a = 1; } result.x = a; // error: unknown-name
    result.a = 1.0;
    return result;
}
