// dxc: -T ps_6_6 -E main
Texture2D<float4> day : register(t0);
Texture2D<float4> night : register(t1);
cbuffer Clock : register(b0) { float hour; };

float4 main(float4 pixel : SV_Position) : SV_Target {
    Texture2D<float4> sky = hour < 18 ? day : night; // error: resource-choice (must map to one global resource)
    return sky[uint2(pixel.xy)];
}
