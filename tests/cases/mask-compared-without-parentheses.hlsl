// dxc: -T ps_6_6 -E main
float4 main(float4 pixel : SV_Position, nointerpolation uint flags : FLAGS) : SV_Target {
    if (flags & 4 == 0) // warning: precedence (means flags & (4 == 0), never true)
        discard;
    return pixel.z;
}
