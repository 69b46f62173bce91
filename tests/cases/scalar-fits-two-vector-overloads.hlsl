// dxc: -T ps_6_6 -E main
float noise(float2 p) { return p.y; }
float noise(float3 p) { return p.z; }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.x = noise(uv.x); // error: no-overload
    result.a = 1.0;
    return result;
}
