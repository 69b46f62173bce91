// dxc: -T ps_6_6 -E main
Texture2D sheets[2];
float4 main() : SV_Target {
    return sheets[2].Load(0); // warning: index
}
