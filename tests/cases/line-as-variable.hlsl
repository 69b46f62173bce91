// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    float line = 1; // error: reserved-name
    result.a = 1.0;
    return result;
}
