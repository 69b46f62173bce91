// dxc: -T ps_6_6 -E main
template <class A, class B> static const bool same = false;
template <class A> static const bool same<A, A> = true;

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.a = 1.0;
    return result;
}
