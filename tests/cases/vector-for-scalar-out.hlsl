// dxc: -T ps_6_6 -E main
void pick(out float shade) { shade = 1; }
float4 main() : SV_Target {
    float4 color = 0;
    pick(color); // error: no-overload
    return color;
}
