// dxc: -T ps_6_6 -E main
float4 main(float3 colour : COLOR) : SV_Target {
    float third = 1 / 3; // warning: integer-division (integer division gives zero)
    float grey = (colour.r + colour.g + colour.b) * third;
    return float4(grey.xxx, 1);
}
