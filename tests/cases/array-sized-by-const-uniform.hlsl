// dxc: -T ps_6_6 -E main
const int TAPS = 4;
float4 main(float2 uv : UV) : SV_Target {
    float weights[TAPS]; // error: constant-expression (without `static` it is a uniform)
    return uv.x;
}
