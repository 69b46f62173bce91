// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    float weights[2] = { 1, 2, 3 }; // error: constructor
    result.a = 1.0;
    return result;
}
