// dxc: -T ps_6_6 -E main
struct Light { float power; };
float4 main() : SV_Target {
    Light light = Light(); // error: constructor
    return light.power;
}
