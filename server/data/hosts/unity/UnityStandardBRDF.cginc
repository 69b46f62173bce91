#ifndef UNITY_STANDARD_BRDF_INCLUDED
#define UNITY_STANDARD_BRDF_INCLUDED
#include "UnityCG.cginc"
#include "UnityLightingCommon.cginc"

float PerceptualRoughnessToRoughness(float perceptualRoughness);
half RoughnessToPerceptualRoughness(half roughness);
half SmoothnessToRoughness(half smoothness);
float SmoothnessToPerceptualRoughness(float smoothness);
half Pow4(half x); half2 Pow4(half2 x); half3 Pow4(half3 x); half4 Pow4(half4 x);
half Pow5(half x); half2 Pow5(half2 x); half3 Pow5(half3 x); half4 Pow5(half4 x);
half3 FresnelTerm(half3 F0, half cosA);
half3 FresnelLerp(half3 F0, half3 F90, half cosA);
half DisneyDiffuse(half NdotV, half NdotL, half LdotH, half perceptualRoughness);
float SmithJointGGXVisibilityTerm(float NdotL, float NdotV, float roughness);
float GGXTerm(float NdotH, float roughness);
// Normalizes a vector that may be zero.
float3 Unity_SafeNormalize(float3 inVec);
// The standard shader's lighting, at its best quality.
half4 BRDF1_Unity_PBS(half3 diffColor, half3 specColor, half oneMinusReflectivity, half smoothness, float3 normal,
    float3 viewDir, UnityLight light, UnityIndirect gi);

#endif
