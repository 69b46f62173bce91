// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    for (int i = 0; i < 2; i++) result += 1; result.x = i; // error: unknown-name
    result.a = 1.0;
    return result;
}
