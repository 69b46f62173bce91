// dxc: -T ps_6_6 -E main -HV 2021
float4 main(float4 shares : COLOR) : SV_Target {
    float largest = 0;
    for (int c = 0; c < 4; ++c) largest = max(largest, shares[c]);
    for (c = 0; c < 4; ++c) shares[c] /= largest; // error: unknown-name, unknown-name, unknown-name, unknown-name (since HLSL 2021 the counter ends with its loop)
    return shares;
}
