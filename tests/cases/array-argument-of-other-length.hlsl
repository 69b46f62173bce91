// dxc: -T ps_6_6 -E main
float sum(float v[4]) { return v[0]; }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    float two[2] = { 1, 2 }; result.x = sum(two); // error: no-overload
    result.a = 1.0;
    return result;
}
