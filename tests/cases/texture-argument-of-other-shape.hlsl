// dxc: -T ps_6_6 -E main
Texture2D albedo;
float4 read(Texture3D t) { return t[uint3(0, 0, 0)]; }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    result = read(albedo); // error: no-overload
    result.a = 1.0;
    return result;
}
