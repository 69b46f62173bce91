// dxc: -T ps_6_6 -E main -HV 2021
float4 main(float4 colour : COLOR) : SV_Target {
    for (int i = 0; i < 3; ++i) colour *= colour;
    return colour * i; // error: unknown-name (the message names HLSL 2021)
}
