#ifndef HLSL_SUPPORT_INCLUDED
#define HLSL_SUPPORT_INCLUDED

// The top row of a texture has the coordinate 0, as in Direct3D.
#define UNITY_UV_STARTS_AT_TOP 1
// Depth is 1 at the near plane, and 0 at the far one.
#define UNITY_REVERSED_Z 1
#define UNITY_NEAR_CLIP_VALUE (1.0)
#define UNITY_SEPARATE_TEXTURE_SAMPLER
#define UNITY_CAN_COMPILE_TESSELLATION 1
#define UNITY_ATTEN_CHANNEL r
#define UNITY_ALPHA_CHANNEL a
#define UNITY_VPOS_TYPE float4

// Opens a constant buffer.
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
// Sets each member of a struct to zero.
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
// Declares the position among a stage's outputs.
#define UNITY_POSITION(name) float4 name : SV_POSITION

#define UNITY_BRANCH [branch]
#define UNITY_FLATTEN [flatten]
#define UNITY_UNROLL [unroll]
#define UNITY_LOOP [loop]
#define UNITY_FASTOPT [fastopt]
#define UNITY_domain domain
#define UNITY_partitioning partitioning
#define UNITY_outputtopology outputtopology
#define UNITY_patchconstantfunc patchconstantfunc
#define UNITY_outputcontrolpoints outputcontrolpoints

#define Texture2D_half Texture2D
#define Texture2D_float Texture2D
#define Texture2DArray_half Texture2DArray
#define Texture2DArray_float Texture2DArray
#define Texture2DMS_half Texture2DMS
#define Texture2DMS_float Texture2DMS
#define Texture3D_half Texture3D
#define Texture3D_float Texture3D
#define TextureCube_half TextureCube
#define TextureCube_float TextureCube
#define TextureCubeArray_half TextureCubeArray
#define TextureCubeArray_float TextureCubeArray

// Declares a 2D texture with its sampler.
#define UNITY_DECLARE_TEX2D(name) Texture2D name; SamplerState sampler##name
// Declares a 2D texture that borrows another's sampler.
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) Texture2D name
// Samples a 2D texture with its own sampler.
#define UNITY_SAMPLE_TEX2D(name, at) UNITY_SAMPLE_TEX2D_SAMPLER(name, name, at)
#define UNITY_SAMPLE_TEX2D_LOD(name, at, level) UNITY_SAMPLE_TEX2D_SAMPLER_LOD(name, name, at, level)
// Samples a 2D texture with the sampler of `owner`.
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, owner, at) name.Sample(sampler##owner, at)
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(name, owner, at, level) name.SampleLevel(sampler##owner, at, level)
#define UNITY_DECLARE_TEX2D_HALF(name) UNITY_DECLARE_TEX2D(name)
#define UNITY_DECLARE_TEX2D_FLOAT(name) UNITY_DECLARE_TEX2D(name)
#define UNITY_DECLARE_TEX2D_NOSAMPLER_HALF(name) UNITY_DECLARE_TEX2D_NOSAMPLER(name)
#define UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT(name) UNITY_DECLARE_TEX2D_NOSAMPLER(name)

// Declares a volume with its sampler.
#define UNITY_DECLARE_TEX3D(name) Texture3D name; SamplerState sampler##name
// Declares a volume that borrows another's sampler.
#define UNITY_DECLARE_TEX3D_NOSAMPLER(name) Texture3D name
// Samples a volume with its own sampler.
#define UNITY_SAMPLE_TEX3D(name, at) UNITY_SAMPLE_TEX3D_SAMPLER(name, name, at)
#define UNITY_SAMPLE_TEX3D_LOD(name, at, level) UNITY_SAMPLE_TEX3D_SAMPLER_LOD(name, name, at, level)
// Samples a volume with the sampler of `owner`.
#define UNITY_SAMPLE_TEX3D_SAMPLER(name, owner, at) name.Sample(sampler##owner, at)
#define UNITY_SAMPLE_TEX3D_SAMPLER_LOD(name, owner, at, level) name.SampleLevel(sampler##owner, at, level)
#define UNITY_DECLARE_TEX3D_HALF(name) UNITY_DECLARE_TEX3D(name)
#define UNITY_DECLARE_TEX3D_FLOAT(name) UNITY_DECLARE_TEX3D(name)

// Declares a cube map with its sampler.
#define UNITY_DECLARE_TEXCUBE(name) TextureCube name; SamplerState sampler##name
// Declares a cube map that borrows another's sampler.
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(name) TextureCube name
// Samples a cube map with its own sampler.
#define UNITY_SAMPLE_TEXCUBE(name, at) UNITY_SAMPLE_TEXCUBE_SAMPLER(name, name, at)
#define UNITY_SAMPLE_TEXCUBE_LOD(name, at, level) UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD(name, name, at, level)
// Samples a cube map with the sampler of `owner`.
#define UNITY_SAMPLE_TEXCUBE_SAMPLER(name, owner, at) name.Sample(sampler##owner, at)
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD(name, owner, at, level) name.SampleLevel(sampler##owner, at, level)
#define UNITY_ARGS_TEXCUBE(name) TextureCube name, SamplerState sampler##name
#define UNITY_PASS_TEXCUBE(name) name, sampler##name
#define UNITY_PASS_TEXCUBE_SAMPLER(name, owner) name, sampler##owner

// Declares a texture array with its sampler.
#define UNITY_DECLARE_TEX2DARRAY(name) Texture2DArray name; SamplerState sampler##name
// Declares a texture array that borrows another's sampler.
#define UNITY_DECLARE_TEX2DARRAY_NOSAMPLER(name) Texture2DArray name
// Samples a texture array with its own sampler.
#define UNITY_SAMPLE_TEX2DARRAY(name, at) UNITY_SAMPLE_TEX2DARRAY_SAMPLER(name, name, at)
#define UNITY_SAMPLE_TEX2DARRAY_LOD(name, at, level) UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD(name, name, at, level)
// Samples a texture array with the sampler of `owner`.
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER(name, owner, at) name.Sample(sampler##owner, at)
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD(name, owner, at, level) name.SampleLevel(sampler##owner, at, level)
#define UNITY_ARGS_TEX2DARRAY(name) Texture2DArray name, SamplerState sampler##name
#define UNITY_PASS_TEX2DARRAY(name) name, sampler##name

// Declares an array of cube maps with its sampler.
#define UNITY_DECLARE_TEXCUBEARRAY(name) TextureCubeArray name; SamplerState sampler##name
// Declares an array of cube maps that borrows another's sampler.
#define UNITY_DECLARE_TEXCUBEARRAY_NOSAMPLER(name) TextureCubeArray name
// Samples an array of cube maps with its own sampler.
#define UNITY_SAMPLE_TEXCUBEARRAY(name, at) UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER(name, name, at)
#define UNITY_SAMPLE_TEXCUBEARRAY_LOD(name, at, level) UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER_LOD(name, name, at, level)
// Samples an array of cube maps with the sampler of `owner`.
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER(name, owner, at) name.Sample(sampler##owner, at)
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER_LOD(name, owner, at, level) name.SampleLevel(sampler##owner, at, level)
#define UNITY_ARGS_TEXCUBEARRAY(name) TextureCubeArray name, SamplerState sampler##name
#define UNITY_PASS_TEXCUBEARRAY(name) name, sampler##name

// Declares a depth texture such as `_CameraDepthTexture`, also for stereo rendering.
#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D_float name
// The depth as it is stored. `Linear01Depth` and `LinearEyeDepth` make it linear.
#define SAMPLE_DEPTH_TEXTURE(map, uv) (tex2D(map, uv).r)
#define SAMPLE_DEPTH_TEXTURE_PROJ(map, uv) (tex2Dproj(map, uv).r)
#define SAMPLE_DEPTH_TEXTURE_LOD(map, uv) (tex2Dlod(map, uv).r)
#define SAMPLE_RAW_DEPTH_TEXTURE(map, uv) (tex2D(map, uv))
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
// Makes a coordinate fit for `tex2Dproj`.
#define UNITY_PROJ_COORD(at) at
// Declares a texture that covers the screen, also for stereo rendering.
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
// Declares a shadow map with a sampler that compares.
#define UNITY_DECLARE_SHADOWMAP(name) Texture2D name; SamplerComparisonState sampler##name
#define UNITY_SAMPLE_SHADOW(name, at) name.SampleCmpLevelZero(sampler##name, (at).xy, (at).z)

#endif
