// dxc: -T ps_6_6 -E main
namespace tone { float curve(float x) { return x; } }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.x = curve(uv.x); // error: unknown-function
    result.a = 1.0;
    return result;
}
