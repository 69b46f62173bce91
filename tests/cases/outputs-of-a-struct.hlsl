// dxc: -T ps_6_6 -E main
struct Pixel { float4 color : SV_Target0; float depth : SV_Depth; };
Pixel main(float4 color : COLOR) {
    Pixel pixel;
    pixel.color = color;
    if (color.a < 0.5) pixel.depth = 1; // warning: unset-output
    return pixel;
}
