// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    Texture2D<float4> t = ResourceDescriptorHeap[uint(uv.x)]; SamplerState s = SamplerDescriptorHeap[0]; result = t.Sample(s, uv);
    result.a = 1.0;
    return result;
}
