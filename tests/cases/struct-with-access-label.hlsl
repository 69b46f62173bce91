// dxc: -T ps_6_6 -E main
class Light {
public: // error: syntax
    float power;
};
float4 main() : SV_Target { return ((Light)0).power; }
