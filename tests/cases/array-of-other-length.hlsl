// dxc: -T ps_6_6 -E main

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    float three[3] = { 1, 2, 3 }; float four[4] = three; // error: conversion
    result.a = 1.0;
    return result;
}
