// dxc: -T ps_6_6 -E main
void bump(inout int v) { v++; }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    bump(uv.x);
    result.a = 1.0;
    return result;
}
