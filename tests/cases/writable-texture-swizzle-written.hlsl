// dxc: -T ps_6_6 -E main
RWTexture2D<float4> history;

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    history[uint2(uv)].rgb = 1;
    result.a = 1.0;
    return result;
}
