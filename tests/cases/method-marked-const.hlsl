// dxc: -T ps_6_6 -E main
struct Light {
    float power;
    float doubled() const { return power * 2; } // error: syntax
};
float4 main() : SV_Target { return 1; }
