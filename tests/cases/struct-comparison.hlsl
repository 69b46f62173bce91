// dxc: -T ps_6_6 -E main
struct Light { float3 color; float power; };
StructuredBuffer<Light> lights;

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    if (lights[0] == lights[1]) result = 1; // error: operands
    result.a = 1.0;
    return result;
}
