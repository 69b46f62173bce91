// dxc: -T ps_6_6 -E main
ByteAddressBuffer bytes;

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    bytes.Store(0, 1); // error: unknown-member
    result.a = 1.0;
    return result;
}
