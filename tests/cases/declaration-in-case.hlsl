// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    switch (int(uv.x)) { case 0: float a = 1; result.x = a; break; default: break; } // error: control-flow
    result.a = 1.0;
    return result;
}
