#ifndef UNITY_CG_INCLUDED
#define UNITY_CG_INCLUDED
#include "UnityShaderVariables.cginc"
#include "UnityShaderUtilities.cginc"
#include "UnityInstancing.cginc"

#define UNITY_PI 3.14159265f
#define UNITY_TWO_PI (2 * UNITY_PI)
#define UNITY_FOUR_PI (4 * UNITY_PI)
#define UNITY_HALF_PI (UNITY_PI / 2)
#define UNITY_INV_PI (1 / UNITY_PI)
#define UNITY_INV_TWO_PI (1 / UNITY_TWO_PI)
#define UNITY_INV_FOUR_PI (1 / UNITY_FOUR_PI)
#define UNITY_INV_HALF_PI (2 / UNITY_PI)
// Values that depend on the project's colour space.
half4 unity_ColorSpaceGrey, unity_ColorSpaceDouble, unity_ColorSpaceDielectricSpec, unity_ColorSpaceLuminance;

// A vertex with a normal and one texture coordinate.
struct appdata_base { float4 vertex : POSITION; float3 normal : NORMAL; float4 texcoord : TEXCOORD0; };
// A vertex with a tangent, a normal and one texture coordinate.
struct appdata_tan {
    float4 vertex : POSITION; float4 tangent : TANGENT; float3 normal : NORMAL; float4 texcoord : TEXCOORD0;
};
// A vertex with a tangent, a normal, four texture coordinates and a colour.
struct appdata_full {
    float4 vertex : POSITION; float4 tangent : TANGENT; float3 normal : NORMAL; fixed4 color : COLOR;
    float4 texcoord : TEXCOORD0; float4 texcoord1 : TEXCOORD1; float4 texcoord2 : TEXCOORD2; float4 texcoord3 : TEXCOORD3;
};
// A vertex of an image effect.
struct appdata_img { float4 vertex : POSITION; half2 texcoord : TEXCOORD0; };
// What `vert_img` hands on.
struct v2f_img { float4 pos : SV_POSITION; half2 uv : TEXCOORD0; };
// A vertex shader for image effects.
v2f_img vert_img(appdata_img v);

// Applies a texture's tiling and offset, which the shader declares as `float4 NAME_ST`.
#define TRANSFORM_TEX(uv, name) (name##_ST.zw + name##_ST.xy * uv.xy)
// Declares `binormal`, and `rotation` from the object to tangent space. The vertex must be called `v`.
#define TANGENT_SPACE_ROTATION \
    float3 binormal = v.tangent.w * cross(v.normal.xyz, v.tangent.xyz); \
    float3x3 rotation = { v.tangent.xyz, binormal, v.normal.xyz }
#define SCALED_NORMAL v.normal

// Takes a point from the world to clip space.
float4 UnityWorldToClipPos(float3 pos);
// Takes a point from the view to clip space.
float4 UnityViewToClipPos(float3 pos);
// Takes a point from the object to the view.
float3 UnityObjectToViewPos(float3 pos);
float3 UnityObjectToViewPos(float4 pos);
// Takes a point from the world to the view.
float3 UnityWorldToViewPos(float3 pos);
// Takes a direction from the object to the world, and normalizes it.
float3 UnityObjectToWorldDir(float3 dir);
// Takes a direction from the world to the object, and normalizes it.
float3 UnityWorldToObjectDir(float3 dir);
// Takes a normal from the object to the world, and normalizes it.
float3 UnityObjectToWorldNormal(float3 norm);
// From a point of the world to the light. It is not normalized.
float3 UnityWorldSpaceLightDir(float3 worldPos);
// From a point of the object to the light, in the world. It is not normalized.
float3 WorldSpaceLightDir(float4 localPos);
// From a point of the object to the light, in the object's space. It is not normalized.
float3 ObjSpaceLightDir(float4 v);
// From a point of the world to the camera. It is not normalized.
float3 UnityWorldSpaceViewDir(float3 worldPos);
// From a point of the object to the camera, in the world. It is not normalized.
float3 WorldSpaceViewDir(float4 localPos);
// From a point of the object to the camera, in the object's space. It is not normalized.
float3 ObjSpaceViewDir(float4 v);
float2 TransformViewToProjection(float2 v);
float3 TransformViewToProjection(float3 v);
float2 MultiplyUV(float4x4 mat, float2 inUV);

// From clip space to a coordinate on the screen, which is still to be divided by `w`.
float4 ComputeScreenPos(float4 pos);
float4 ComputeNonStereoScreenPos(float4 pos);
// As `ComputeScreenPos`, for the texture of a `GrabPass`.
float4 ComputeGrabScreenPos(float4 pos);
// Moves a point of clip space to the nearest pixel.
float4 UnityPixelSnap(float4 pos);
#define UnityStereoScreenSpaceUVAdjust(uv, scaleAndOffset) uv
#define UnityStereoTransformScreenSpaceTex(uv) uv
#define TransformStereoScreenSpaceTex(uv, w) uv
#define UnityStereoClamp(uv, scaleAndOffset) uv

// The diffuse light of four point lights.
float3 Shade4PointLights(float4 lightPosX, float4 lightPosY, float4 lightPosZ, float3 lightColor0, float3 lightColor1,
    float3 lightColor2, float3 lightColor3, float4 lightAttenSq, float3 pos, float3 normal);
// The light of the vertex lights, with the ambient light.
float3 ShadeVertexLights(float4 vertex, float3 normal);
float3 ShadeVertexLightsFull(float4 vertex, float3 normal, int lightCount, bool spotLight);
// The light of the probes for a normal in the world, whose `w` is 1.
half3 ShadeSH9(half4 normal);
half3 SHEvalLinearL0L1(half4 normal);
half3 SHEvalLinearL2(half4 normal);

bool IsGammaSpace();
half3 GammaToLinearSpace(half3 sRGB);
half3 LinearToGammaSpace(half3 linRGB);
float GammaToLinearSpaceExact(float value);
float LinearToGammaSpaceExact(float value);
// How bright a colour looks, in the project's colour space.
half Luminance(half3 rgb);
half LinearRgbToLuminance(half3 linearRgb);
// The colour of a texel of an HDR texture. The second argument is the texture's `NAME_HDR`.
half3 DecodeHDR(half4 data, half4 decodeInstructions);
half3 DecodeHDR(half4 data, half4 decodeInstructions, int colorspaceIsGamma);
// The light in a texel of a light map.
half3 DecodeLightmap(fixed4 color);
half3 DecodeLightmap(fixed4 color, half4 decodeInstructions);
half3 DecodeRealtimeLightmap(fixed4 color);
half3 DecodeDirectionalLightmap(half3 color, fixed4 dirTex, half3 normalWorld);
// Spreads a number from 0 up to 1 over four channels of eight bits.
float4 EncodeFloatRGBA(float v);
float DecodeFloatRGBA(float4 enc);
float2 EncodeFloatRG(float v);
float DecodeFloatRG(float2 enc);
float2 EncodeViewNormalStereo(float3 n);
// The normal in a texel of `_CameraDepthNormalsTexture`.
float3 DecodeViewNormalStereo(float4 enc4);
float4 EncodeDepthNormal(float depth, float3 normal);
// The depth and the normal in a texel of `_CameraDepthNormalsTexture`.
void DecodeDepthNormal(float4 enc, out float depth, out float3 normal);
// The normal in a texel of a normal map, however the platform packs it.
fixed3 UnpackNormal(fixed4 packednormal);
fixed3 UnpackNormalWithScale(fixed4 packednormal, float scale);
// How far a height moves a texture coordinate.
float2 ParallaxOffset(half h, half height, half3 viewDir);

// From a stored depth to 0 at the camera and 1 at the far plane.
float Linear01Depth(float z);
// From a stored depth to the distance along the view.
float LinearEyeDepth(float z);
#define DECODE_EYEDEPTH(depth) LinearEyeDepth(depth)
// Sets its argument to the vertex's distance along the view. The vertex must be called `v`.
#define COMPUTE_EYEDEPTH(depth) depth = -UnityObjectToViewPos(v.vertex).z
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1

float4 UnityClipSpaceShadowCasterPos(float4 vertex, float3 normal);
float4 UnityClipSpaceShadowCasterPos(float3 vertex, float3 normal);
float4 UnityApplyLinearShadowBias(float4 clipPos);
// Declares what a pass that casts shadows hands on.
#define V2F_SHADOW_CASTER V2F_SHADOW_CASTER_NOPOS UNITY_POSITION(pos)
#if defined(SHADOWS_CUBE) && !defined(SHADOWS_CUBE_IN_DEPTH_TEX)
#define V2F_SHADOW_CASTER_NOPOS float3 vec : TEXCOORD0;
#else
#define V2F_SHADOW_CASTER_NOPOS
#endif
// Sets what `V2F_SHADOW_CASTER` declares. The vertex must be called `v`.
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(output) TRANSFER_SHADOW_CASTER_NOPOS(output, output.pos)
#define TRANSFER_SHADOW_CASTER(output) output.pos = UnityObjectToClipPos(v.vertex.xyz);
#define TRANSFER_SHADOW_CASTER_NOPOS(output, position) position = UnityClipSpaceShadowCasterPos(v.vertex, v.normal);
// Returns from the fragment shader of a pass that casts shadows.
#define SHADOW_CASTER_FRAGMENT(input) return 0;

#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
#define UNITY_FOG_COORDS(index) float1 fogCoord : TEXCOORD##index;
#define UNITY_TRANSFER_FOG(output, position) output.fogCoord = (position).z
#else
// Declares `fogCoord` with this `TEXCOORD` index, in the variants that have fog.
#define UNITY_FOG_COORDS(index)
// Sets `fogCoord` from a position in clip space.
#define UNITY_TRANSFER_FOG(output, position)
#endif
// Blends a colour toward the fog's.
#define UNITY_APPLY_FOG(fogCoord, colour)
// Blends a colour toward another, as far as there is fog.
#define UNITY_APPLY_FOG_COLOR(fogCoord, colour, fogColour)
#define UNITY_APPLY_DITHER_CROSSFADE(position)

#endif
