// dxc: -T ps_6_6 -E main
float4 main(float4 colour : COLOR, nointerpolation uint blend : BLEND) : SV_Target {
    if (blend = 2) // warning: assignment-condition (assigns, and is always true)
        colour.rgb *= colour.a;
    return colour;
}
