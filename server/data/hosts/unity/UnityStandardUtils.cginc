#ifndef UNITY_STANDARD_UTILS_INCLUDED
#define UNITY_STANDARD_UTILS_INCLUDED
#include "UnityCG.cginc"

// Splits a metallic material into its diffuse colour, which it returns, and its specular one.
half3 DiffuseAndSpecularFromMetallic(half3 albedo, half metallic, out half3 specColor, out half oneMinusReflectivity);
half3 EnergyConservationBetweenDiffuseAndSpecular(half3 albedo, half3 specColor, out half oneMinusReflectivity);
half OneMinusReflectivityFromMetallic(half metallic);
half SpecularStrength(half3 specular);
half3 PreMultiplyAlpha(half3 diffColor, half alpha, half oneMinusReflectivity, out half outModifiedAlpha);
half2 ParallaxOffset1Step(half h, half height, half3 viewDir);
half LerpOneTo(half b, half t);
half3 LerpWhiteTo(half3 b, half t);
// As `UnpackNormal`, with the bumps scaled.
half3 UnpackScaleNormal(half4 packednormal, half bumpScale);
// Lays one normal of tangent space over another.
half3 BlendNormals(half3 n1, half3 n2);
half3x3 CreateTangentToWorldPerVertex(half3 normal, half3 tangent, half tangentSign);
half3 ShadeSHPerVertex(half3 normal, half3 ambient);
half3 ShadeSHPerPixel(half3 normal, half3 ambient, float3 worldPos);
float3 BoxProjectedCubemapDirection(float3 worldRefl, float3 worldPos, float4 cubemapCenter, float4 boxMin, float4 boxMax);

#endif
