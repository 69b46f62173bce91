// dxc: -T ps_6_6 -E main
float right()[2] { float pair[2] = { 1, 2 }; return pair; }
float[2] wrong() { float pair[2] = { 1, 2 }; return pair; } // error: declaration
float4 main() : SV_Target { return right()[0]; }
