// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    bool inside = (
    uv.x < 0.2 ||
    uv.y > 0.8); float a = uv.x, b = uv.y; bool other =
    a < b ||
    b > a;
    result.a = 1.0;
    return result;
}
