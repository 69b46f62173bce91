// dxc: -T vs_6_6 -E main
cbuffer View { float4x4 toClip; };
float4 main(float4 position : POSITION) : SV_Position {
    return toClip * position; // error: operands
}
