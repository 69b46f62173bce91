// Finds the brightest texel of each tile. It compiles without
// a warning, and has a bug on purpose: it can hang the GPU.
cbuffer Image : register(b0)
{
    uint2 size;
    float3 weights;
    float exposure;
};

Texture2D<float4> scene : register(t0);
RWTexture2D<uint> brightest : register(u0);
groupshared uint peak;

[numthreads(8, 8, 1)]
void CSMain(uint2 id : SV_DispatchThreadID, uint2 tile : SV_GroupID)
{
    peak = 0;
    GroupMemoryBarrierWithGroupSync();
    if (any(id >= size))
        return;
    InterlockedMax(peak, dot(scene[id].rgb, weights) * exposure);
    GroupMemoryBarrierWithGroupSync();
    brightest[tile] = peak;
}
