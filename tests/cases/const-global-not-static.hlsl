// dxc: -T ps_6_6 -E main
const float3 LUMA = float3(0.25, 0.65, 0.10); // warning: ignored-initializer (a uniform whose initialiser is ignored)

float4 main(float3 colour : COLOR) : SV_Target {
    return dot(colour, LUMA);
}
