// dxc: -T ps_6_6 -E main
float shade(float3 n) { return n.z; }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.x = shade(uv); // error: no-overload
    result.a = 1.0;
    return result;
}
