// dxc: -T ps_6_6 -E main
struct Light {
    float power;
    static const float MOST = 4;
    static float most() { return MOST; }
    static float doubled() { return power * 2; } // error: unknown-name
};
float4 main() : SV_Target { return Light::most(); }
