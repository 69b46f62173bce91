// dxc: -T ps_6_6 -E main
cbuffer Screen : register(b0) { float across; float down; };

float4 main(float4 pixel : SV_Position) : SV_Target {
    float2 uv = pixel.xy / (across, down); // warning: comma-value (the comma operator keeps only the last value)
    float wave = 0, weight = 1;
    for (int octave = 0; octave < 3; ++octave, weight *= 0.5)
        wave += weight * sin(uv.x * (8u << octave));
    return float4(uv, wave, 1);
}
