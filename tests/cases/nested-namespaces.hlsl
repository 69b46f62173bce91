// dxc: -T ps_6_6 -E main
namespace a { namespace b { float f() { return 1; } } using namespace b; }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.x = a::f() + ::a::b::f();
    result.a = 1.0;
    return result;
}
