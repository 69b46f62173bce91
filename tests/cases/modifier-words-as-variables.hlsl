// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    float sample = 1, point2 = 2, center = 3, indices = 4; result.x = sample + center + indices;
    result.a = 1.0;
    return result;
}
