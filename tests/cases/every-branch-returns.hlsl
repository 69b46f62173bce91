// dxc: -T ps_6_6 -E main
float pick(int i) { switch (i) { case 0: return 1; default: return 2; } }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result.a = 1.0;
    return result;
}
