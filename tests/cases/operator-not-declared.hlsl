// dxc: -T ps_6_6 -E main
struct Complex { float2 v; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    Complex c = { uv }; result.xy = (c + c).v; // error: operands
    result.a = 1.0;
    return result;
}
