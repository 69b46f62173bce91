// dxc: -T ps_6_6 -E main
cbuffer Noise : register(b0) { uint octaves; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float sum = 0;
    [unroll] for (uint n = 0; n < octaves; ++n) sum += sin(uv.x * n); // error: unroll (the count is not known when compiling)
    return sum;
}
