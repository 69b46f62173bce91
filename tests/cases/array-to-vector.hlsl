// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    float four[4] = { 1, 2, 3, 4 }; result = four; // error: conversion
    result.a = 1.0;
    return result;
}
