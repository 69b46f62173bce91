// dxc: -T ps_6_6 -E main
struct Curve { float k; float get(); float twice(); };
float Curve::get() { return k; }
float Curve::twice() { return 2 * get() + Curve::get(); }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.a = 1.0;
    return result;
}
