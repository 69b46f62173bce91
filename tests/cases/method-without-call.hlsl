// dxc: -T ps_6_6 -E main
Texture2D albedo;

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result = albedo.Sample; // error: no-overload
    result.a = 1.0;
    return result;
}
