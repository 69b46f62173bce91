// dxc: -T ps_6_6 -E main
struct Material { uint albedo; uint normal; };
StructuredBuffer<Material> materials;
Texture2D textures[] : register(t0, space1);
SamplerState nearest;
cbuffer Draw { uint own; };
Texture2D texture_at(uint index) { return ResourceDescriptorHeap[index]; }

float4 main(float2 uv : UV, nointerpolation uint id : ID) : SV_Target {
    Material material = materials[id];
    Texture2D normals = ResourceDescriptorHeap[material.normal]; // warning: non-uniform-index
    float4 sum = normals.Sample(nearest, uv);
    sum += texture_at(material.albedo).Sample(nearest, uv); // warning: non-uniform-index
    sum += textures[uv.x > 0.5 ? 1 : 2].Sample(nearest, uv); // warning: non-uniform-index
    sum += textures[materials[own].albedo].Sample(nearest, uv);
    sum += texture_at(NonUniformResourceIndex(id)).Sample(nearest, uv);
    sum += textures[WaveReadLaneFirst(id)].Sample(nearest, uv);
    for (uint layer = 0; layer < own; ++layer) sum += textures[layer].Sample(nearest, uv);
    for (;;) {
        if (id == WaveReadLaneFirst(id)) {
            sum += textures[id].Load(0);
            break;
        }
    }
    return sum;
}
