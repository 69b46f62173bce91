// dxc: -T ps_6_6 -E main
struct Grade {
    float amount;
    float3 saturate(float3 colour) { return saturate(colour * amount); } // error: recursion (calls itself, not the intrinsic)
};

float4 main(float3 colour : COLOR) : SV_Target {
    Grade grade = { 1.2 };
    return float4(grade.saturate(colour), 1);
}
