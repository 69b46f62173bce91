// dxc: -T ps_6_6 -E main -enable-16bit-types
float4 main(half4 color : COLOR) : SV_Target {
    half far = 1e6; // warning: constant-range
    half near = max(color.a, 1e-10); // warning: constant-range
    int steps = 0.5; // warning: constant-range
    half largest = 65504.0;
    return color * far * near * steps * largest;
}
