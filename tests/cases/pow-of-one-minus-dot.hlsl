// dxc: -T ps_6_6 -E main
cbuffer Rim : register(b0) { float3 glow; float sharpness; };

float4 main(float3 normal : NORMAL, float3 toEye : TEXCOORD0) : SV_Target {
    float facing = dot(normalize(normal), normalize(toEye)); // may round to just above one
    return float4(glow * pow(1 - facing, sharpness), 1); // hint: math-domain (a negative base gives NaN)
}
