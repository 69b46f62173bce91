// dxc: -T ps_6_6 -E main -HV 2021
float4 main(float2 uv : UV) : SV_Target {
    if (uv > 0 && uv < 1) return 1; // error: condition
    return 0;
}
