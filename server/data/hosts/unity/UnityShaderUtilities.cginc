#ifndef UNITY_SHADER_UTILITIES_INCLUDED
#define UNITY_SHADER_UTILITIES_INCLUDED
#include "UnityShaderVariables.cginc"

// Takes a point from the object to clip space.
float4 UnityObjectToClipPos(float3 pos);
// Takes a point from the object to clip space. Its `w` is ignored.
float4 UnityObjectToClipPos(float4 pos);

#endif
