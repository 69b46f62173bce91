// dxc: -T vs_6_6 -E main
cbuffer View : register(b0) { float4x4 toClip; };

float4 main(float2 ground : POSITION, float height : HEIGHT) : SV_Position {
    float4 world; // w is never set
    world.xz = ground;
    world.y = height;
    return mul(toClip, world); // warning: unset-value (uses the unset w)
}
