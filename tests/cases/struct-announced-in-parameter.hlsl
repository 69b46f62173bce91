// dxc: -T ps_6_6 -E main
float power(struct Lamp lamp);
struct Lamp { float watts; };
float power(Lamp lamp) { return lamp.watts; }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    Lamp lamp = { 1 }; result.x = power(lamp);
    result.a = 1.0;
    return result;
}
