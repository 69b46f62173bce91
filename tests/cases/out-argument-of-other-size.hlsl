// dxc: -T ps_6_6 -E main
void fetch(out float3 v) { v = 1; }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    fetch(uv); // error: no-overload
    result.a = 1.0;
    return result;
}
