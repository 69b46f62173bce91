#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED
#include "UnityCG.cginc"

bool4 unity_MetaVertexControl;
bool4 unity_MetaFragmentControl;
float unity_OneOverOutputBoost;
float unity_MaxOutputValue;

// What the lightmapper asks of a surface.
struct UnityMetaInput {
    half3 Albedo;
    half3 Emission;
    half3 SpecularColor;
#ifdef EDITOR_VISUALIZATION
    float2 VizUV;
    float4 LightCoord;
#endif
};

// Where the vertex lies in the lightmap.
float4 UnityMetaVertexPosition(float4 vertex, float2 uv1, float2 uv2, float4 lightmapST, float4 dynlightmapST);
// The albedo or the emission, whichever the lightmapper asks for.
half4 UnityMetaFragment(UnityMetaInput surface);

#endif
