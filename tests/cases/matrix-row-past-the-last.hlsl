// dxc: -T ps_6_6 -E main
struct One { float a; };
float3x4 world;
static const float COUNT = 2;
float4 main(float4 at : SV_Position) : SV_Target {
    One one = (One)0;
    float weights[COUNT]; // error: declaration
    float4 spread = (float4)one; // error: conversion
    [unroll] [loop] for (int i = 0; i < 2; ++i) at += world[i]; // error: unroll
    at += ResourceDescriptorHeap[0].Load(0); // error: unknown-member
    return world[2] + world[3]; // error: index
}
