// dxc: -T cs_6_6 -E main
Texture2D image;
SamplerState bilinear;
RWBuffer<float4> colors;
[numthreads(4, 3, 1)]
void main(uint id : SV_GroupIndex) {
    colors[id] = image.Sample(bilinear, id); // error: stage
}
