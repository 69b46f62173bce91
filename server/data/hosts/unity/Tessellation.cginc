#ifndef TESSELLATION_CGINC_INCLUDED
#define TESSELLATION_CGINC_INCLUDED
#include "UnityShaderVariables.cginc"

// Factors that fall with the distance from the camera.
float4 UnityDistanceBasedTess(float4 v0, float4 v1, float4 v2, float minDist, float maxDist, float tess);
// Factors that give edges this length on the screen.
float4 UnityEdgeLengthBasedTess(float4 v0, float4 v1, float4 v2, float edgeLength);
float4 UnityEdgeLengthBasedTessCull(float4 v0, float4 v1, float4 v2, float edgeLength, float maxDisplacement);
float UnityCalcDistanceTessFactor(float4 vertex, float minDist, float maxDist, float tess);
float UnityCalcEdgeTessFactor(float3 wpos0, float3 wpos1, float edgeLen);
float4 UnityCalcTriEdgeTessFactors(float3 triVertexFactors);
bool UnityWorldViewFrustumCull(float3 wpos0, float3 wpos1, float3 wpos2, float cullEps);

#endif
