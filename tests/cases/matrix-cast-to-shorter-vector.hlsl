// dxc: -T vs_6_6 -E main
float4x4 world;
float4 main() : SV_Position {
    float4 whole = (float4)(float2x2)world;
    return whole + (float4)world; // error: conversion (a cast does not take the first row)
}
