// dxc: -T ps_6_6 -E main
void main() : SV_Target { }
