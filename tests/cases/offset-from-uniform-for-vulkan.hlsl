// dxc: -T ps_6_7 -E main -spirv
Texture2D image;
cbuffer Shift { int2 shift; };
float4 main(float4 pixel : SV_Position) : SV_Target {
    return image.Load(int3(pixel.xy, 0), shift); // error: texture-offset
}
