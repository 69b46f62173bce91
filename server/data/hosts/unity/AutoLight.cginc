#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED
#include "HLSLSupport.cginc"

#if defined(SHADOWS_SCREEN) || defined(SHADOWS_DEPTH) || defined(SHADOWS_CUBE)
#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define TRANSFER_SHADOW(output) output._ShadowCoord = 0;
#else
// Declares `_ShadowCoord` with this `TEXCOORD` index, in the variants that take shadows.
#define SHADOW_COORDS(index)
// Sets `_ShadowCoord`. The vertex must be called `v`, and the output's position `pos`.
#define TRANSFER_SHADOW(output)
#endif
#define UNITY_SHADOW_COORDS(index) SHADOW_COORDS(index)
#define UNITY_TRANSFER_SHADOW(output, lightmapUV) TRANSFER_SHADOW(output)
#if defined(POINT) || defined(SPOT) || defined(POINT_COOKIE) || defined(DIRECTIONAL_COOKIE)
#define DECLARE_LIGHT_COORDS(index) float4 _LightCoord : TEXCOORD##index;
#define COMPUTE_LIGHT_COORDS(output) output._LightCoord = 0;
#else
#define DECLARE_LIGHT_COORDS(index)
#define COMPUTE_LIGHT_COORDS(output)
#endif
// Declares the coordinates for the light's falloff and for its shadow.
#define LIGHTING_COORDS(lightIndex, shadowIndex) DECLARE_LIGHT_COORDS(lightIndex) SHADOW_COORDS(shadowIndex)
#define UNITY_LIGHTING_COORDS(lightIndex, shadowIndex) LIGHTING_COORDS(lightIndex, shadowIndex)
// Sets what `LIGHTING_COORDS` declares.
#define TRANSFER_VERTEX_TO_FRAGMENT(output) COMPUTE_LIGHT_COORDS(output) TRANSFER_SHADOW(output)
#define UNITY_TRANSFER_LIGHTING(output, lightmapUV) TRANSFER_VERTEX_TO_FRAGMENT(output)

fixed UnityComputeForwardShadows(float2 lightmapUV, float3 worldPos, float4 screenPos);
// How much of the light a shadow leaves, from 0 to 1.
#define SHADOW_ATTENUATION(input) UnityComputeForwardShadows(0, 0, 0)
#define UNITY_SHADOW_ATTENUATION(input, worldPos) SHADOW_ATTENUATION(input)
// How much of the light arrives, after its falloff and its shadow.
#define LIGHT_ATTENUATION(input) SHADOW_ATTENUATION(input)
// Declares `name`, and sets it to how much of the light arrives.
#define UNITY_LIGHT_ATTENUATION(name, input, worldPos) fixed name = SHADOW_ATTENUATION(input);

#endif
