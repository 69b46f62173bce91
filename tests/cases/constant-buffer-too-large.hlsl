// dxc: -T vs_6_6 -E main
tbuffer Weights { float4 weights[5000]; };
cbuffer Unused { float4 spare[5000]; };
cbuffer Bones { float4x4 bones[1025]; }; // error: declaration
float4 main(uint bone : BONE) : SV_Position { return mul(bones[bone], weights[bone]); }
