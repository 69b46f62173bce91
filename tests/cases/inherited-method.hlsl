// dxc: -T ps_6_6 -E main
struct Base { float get() { return 1; } }; struct Derived : Base { float more() { return Base::get() + get(); } };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    Derived d; result.x = d.more();
    result.a = 1.0;
    return result;
}
