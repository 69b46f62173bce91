// dxc: -T ps_6_6 -E main -HV 2021
struct Blend { uint operatorMask; };
float4 main() : SV_Target {
    Blend over = (Blend)0;
    Blend both = over + over; // error: operands (the field is no operator)
    return both.operatorMask;
}
