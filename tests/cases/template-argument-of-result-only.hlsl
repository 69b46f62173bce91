// dxc: -T ps_6_6 -E main
template <typename T> T one() { return 1; }
template <typename T = float> T two() { return 2; }
float4 main() : SV_Target {
    float fine = one<float>() + two();
    return fine + one(); // error: template-arguments
}
