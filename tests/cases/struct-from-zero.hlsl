// dxc: -T ps_6_6 -E main
struct Light { float3 color; float power; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 result = 0;
    Light light = 0; // error: conversion
    result.a = 1.0;
    return result;
}
