// dxc: -T ps_6_6 -E main
cbuffer Paint {
    float gain = 2; // warning: ignored-initializer
    uint flags;
};
float3 brighter(float3 color) { color *= 2; return color; }
float4 main(float4 color : COLOR) : SV_Target {
    brighter(color.rgb); // warning: unused-result
    color *= gain;
    color.a == 1; // warning: unused-result
    if (0 < color.r < 1) color.g = 0; // warning: precedence
    if (!flags & 4) color.g = 0; // warning: precedence
    color.b = 1u << flags - 1; // warning: precedence
    [unrol] for (int i = 0; i < 4; ++i); // warning: attribute
    for (int j = 0; j < 4; ++j); // warning: empty-body
        color *= color;
    [unroll] if (flags) color = 0; // warning: attribute
    float2 pair = (0.5, 0.5); // hint: comma-value
    for (uint k = 0; k < flags; ++k) {
        continue;
        color.xy += pair; // warning: unreachable-code
    }
#if 1
    return color;
#endif
    return 0;
}
