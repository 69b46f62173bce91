// dxc: -T ps_6_6 -E main
template <typename T> float third(T v) { return v.z; } float use(float2 v) { return third(v); } // error: swizzle

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.a = 1.0;
    return result;
}
