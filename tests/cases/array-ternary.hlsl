// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    float a[2] = { 1, 2 }, b[2] = { 3, 4 }; float c[2] = uv.x > 0 ? a : b; // error: operands
    result.a = 1.0;
    return result;
}
