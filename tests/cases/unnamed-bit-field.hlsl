// dxc: -T ps_6_6 -E main
struct Packed { uint low : 8; uint : 8; uint high : 16; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.a = 1.0;
    return result;
}
