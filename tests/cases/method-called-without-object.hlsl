// dxc: -T ps_6_6 -E main
struct Curve { float k; float apply(float x) { return x * k; } };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.x = Curve::apply(uv.x); // error: no-overload
    result.a = 1.0;
    return result;
}
