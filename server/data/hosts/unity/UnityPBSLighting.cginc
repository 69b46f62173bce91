#ifndef UNITY_PBS_LIGHTING_INCLUDED
#define UNITY_PBS_LIGHTING_INCLUDED
#include "UnityGlobalIllumination.cginc"

// The standard shader's lighting, at the quality that the platform has.
#define UNITY_BRDF_PBS BRDF1_Unity_PBS

// What a surface function sets for `Standard`.
struct SurfaceOutputStandard {
    fixed3 Albedo; float3 Normal; half3 Emission; half Metallic; half Smoothness; half Occlusion; fixed Alpha;
};
half4 LightingStandard(SurfaceOutputStandard s, float3 viewDir, UnityGI gi);
void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi);

// What a surface function sets for `StandardSpecular`.
struct SurfaceOutputStandardSpecular {
    fixed3 Albedo; fixed3 Specular; float3 Normal; half3 Emission; half Smoothness; half Occlusion; fixed Alpha;
};
half4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 viewDir, UnityGI gi);
void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput data, inout UnityGI gi);

#endif
