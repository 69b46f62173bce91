// dxc: -T ps_6_6 -E main
enum class Mode { Flat, Lit };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    Mode mode = Lit; // error: unknown-name
    result.a = 1.0;
    return result;
}
