// dxc: -T ps_6_6 -E main
void touch() {}

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    float value = touch(); // error: conversion
    result.a = 1.0;
    return result;
}
