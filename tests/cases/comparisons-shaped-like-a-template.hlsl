// dxc: -T ps_6_6 -E main
float4 main(float d : DISTANCE, float near : NEAR, float far : FAR) : SV_Target {
    if (d < near * near || d > far * far) return 0;
    for (int i = 0; d < near && d > far; i++) d += 1;
    return d;
}
