// dxc: -T vs_6_6 -E main
float4x4 toClip;
float4 main(float4 place : POSITION) : SV_Position {
    return toClip * place; // error: operands (the message names `mul`)
}
