// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    int count = 3; float weights[count]; // error: constant-expression
    result.a = 1.0;
    return result;
}
