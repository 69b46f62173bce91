#ifndef UNITY_LIGHTING_COMMON_INCLUDED
#define UNITY_LIGHTING_COMMON_INCLUDED

// The colour of the pass's light.
fixed4 _LightColor0;
// The material's specular colour.
fixed4 _SpecColor;

// A direct light.
struct UnityLight { half3 color; half3 dir; half ndotl; };
struct UnityIndirect { half3 diffuse; half3 specular; };
// The light that arrives at a surface.
struct UnityGI { UnityLight light; UnityIndirect indirect; };
struct UnityGIInput {
    UnityLight light; float3 worldPos; half3 worldViewDir; half atten; half3 ambient; float4 lightmapUV;
    float4 boxMin[2]; float4 boxMax[2]; float4 probePosition[2]; float4 probeHDR[2];
};

#endif
