// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    sincos(uv.x, 1.0, result.y); // error: read-only
    result.a = 1.0;
    return result;
}
