#ifndef UNITY_SHADER_VARIABLES_INCLUDED
#define UNITY_SHADER_VARIABLES_INCLUDED
#include "HLSLSupport.cginc"

// The seconds since the scene was loaded: a twentieth, as they are, twice and three times.
float4 _Time;
// The sine of an eighth, a quarter, a half and all of the time.
float4 _SinTime;
// The cosine of an eighth, a quarter, a half and all of the time.
float4 _CosTime;
// The seconds that the last frame took, their inverse, and both smoothed.
float4 unity_DeltaTime;

// The camera's position in the world.
float3 _WorldSpaceCameraPos;
// -1 if the projection is flipped and else 1, the near plane, the far plane, and its inverse.
float4 _ProjectionParams;
// The target's width and height in pixels, and 1 plus the inverse of each.
float4 _ScreenParams;
// The factors that make a stored depth linear.
float4 _ZBufferParams;
// An orthographic camera's width and height. `w` is 1 if the camera is one.
float4 unity_OrthoParams;
// The planes of the frustum in the world: left, right, bottom, top, near and far.
float4 unity_CameraWorldClipPlanes[6];
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_WorldToCamera, unity_CameraToWorld;
float4x4 glstate_matrix_projection, unity_MatrixV, unity_MatrixInvV, unity_MatrixVP;
static float4x4 unity_MatrixMVP, unity_MatrixMV, unity_MatrixTMV, unity_MatrixITMV;
// 0 for the left eye, and 1 for the right.
int unity_StereoEyeIndex;

// The model matrix.
float4x4 unity_ObjectToWorld;
// The inverse of the model matrix.
float4x4 unity_WorldToObject;
// `w` is -1 if the model matrix mirrors, and else 1.
float4 unity_WorldTransformParams;
// How far a level of detail has faded.
float4 unity_LODFade;
float4 unity_RenderingLayer;

// From the object to the world.
#define UNITY_MATRIX_M unity_ObjectToWorld
// From the world to the view.
#define UNITY_MATRIX_V unity_MatrixV
// From the view to the world.
#define UNITY_MATRIX_I_V unity_MatrixInvV
// From the view to clip space.
#define UNITY_MATRIX_P glstate_matrix_projection
// From the world to clip space.
#define UNITY_MATRIX_VP unity_MatrixVP
// From the object to clip space. `UnityObjectToClipPos` is cheaper.
#define UNITY_MATRIX_MVP unity_MatrixMVP
// From the object to the view.
#define UNITY_MATRIX_MV unity_MatrixMV
#define UNITY_MATRIX_T_MV unity_MatrixTMV
// Takes normals from the object to the view.
#define UNITY_MATRIX_IT_MV unity_MatrixITMV

// The direction to a directional light with `w` 0, or the position of another light with `w` 1.
float4 _WorldSpaceLightPos0;
float4 _LightPositionRange, _LightProjectionParams;
// The positions and attenuations of four lights that are computed for each vertex.
float4 unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_4LightAtten0;
half4 unity_LightColor[8], unity_LightAtten[8];
float4 unity_LightPosition[8], unity_SpotDirection[8];
// The light probes, as spherical harmonics. `ShadeSH9` reads them.
half4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;
fixed4 unity_OcclusionMaskSelector, unity_ProbesOcclusion;
// The ambient light from above, from the sides and from below.
fixed4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround;
fixed4 glstate_lightmodel_ambient, unity_IndirectSpecColor, unity_ShadowColor;
// The ambient light.
#define UNITY_LIGHTMODEL_AMBIENT (2 * glstate_lightmodel_ambient)

float4 unity_ShadowSplitSpheres[4], unity_ShadowSplitSqRadii, unity_LightShadowBias, unity_ShadowFadeCenterAndType;
float4 _LightSplitsNear, _LightSplitsFar;
half4 _LightShadowData;
// From the world to the shadow map, for each cascade.
float4x4 unity_WorldToShadow[4];

// The fog's colour.
fixed4 unity_FogColor;
// The factors for squared exponential fog, for exponential fog, and two for linear fog.
float4 unity_FogParams;

UNITY_DECLARE_TEX2D(unity_Lightmap);
UNITY_DECLARE_TEX2D(unity_ShadowMask);
UNITY_DECLARE_TEX2D(unity_DynamicLightmap);
Texture2D unity_LightmapInd, unity_DynamicDirectionality, unity_DynamicNormal;
// The scale and the offset of the object's place in its light map.
float4 unity_LightmapST, unity_DynamicLightmapST;
// The nearest reflection probe.
UNITY_DECLARE_TEXCUBE(unity_SpecCube0);
TextureCube unity_SpecCube1;
float4 unity_SpecCube0_BoxMax, unity_SpecCube0_BoxMin, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_BoxMax, unity_SpecCube1_BoxMin, unity_SpecCube1_ProbePosition;
// What `DecodeHDR` needs for each probe.
half4 unity_SpecCube0_HDR, unity_SpecCube1_HDR;

#endif
