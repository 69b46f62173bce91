// dxc: -T ps_6_6 -E main
template <typename T> T larger(T a, T b) { return a > b ? a : b; }
namespace Sky { struct Sun { float power; }; float mixed(Sun sun, int a, float b) { return b; } }
template <typename T> T mixed(Sky::Sun sun, T a, T b) { return a; }
float4 main(float2 uv : UV, nointerpolation int layer : LAYER) : SV_Target {
    float fine = larger(uv.x, uv.y) + larger<float>(uv.x, layer) + mixed((Sky::Sun)0, layer, uv.x);
    return fine + larger(uv.x, layer); // error: template-arguments
}
