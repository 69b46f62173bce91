#ifndef UNITY_GLOBAL_ILLUMINATION_INCLUDED
#define UNITY_GLOBAL_ILLUMINATION_INCLUDED
#include "UnityStandardBRDF.cginc"
#include "UnityStandardUtils.cginc"

struct Unity_GlossyEnvironmentData { half roughness; half3 reflUVW; };
Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(half Smoothness, half3 worldViewDir, half3 Normal, half3 fresnel0);
// Reads a reflection probe as blurred as the roughness asks.
half3 Unity_GlossyEnvironment(UNITY_ARGS_TEXCUBE(tex), half4 hdr, Unity_GlossyEnvironmentData glossIn);
// The light of the light maps and the probes, with the main light.
UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half3 normalWorld);
UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half3 normalWorld, Unity_GlossyEnvironmentData glossIn);
UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half smoothness, half3 normalWorld, bool reflections = true);

#endif
