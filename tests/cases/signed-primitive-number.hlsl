// dxc: -T ps_6_6 -E main
float4 main(int coverage : SV_Coverage,
            int primitive : SV_PrimitiveID) : SV_Target { // error: semantic
    return coverage + primitive;
}
