// dxc: -T ps_6_6 -E main -HV 2018
float4 main(float4 colour : COLOR) : SV_Target {
    int channel = 1;
    for (int channel = 0; channel < 3; ++channel) colour *= colour; // warning: loop-variable
    for (int step = 0; step < 3; ++step) colour += 1;
    return colour[channel];
}
