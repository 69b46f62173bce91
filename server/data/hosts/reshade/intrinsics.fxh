// The version of ReShade: 10000 times the major number, 100 times the minor one, and the revision.
#define __RESHADE__ 60500
#define __RESHADE_PERFORMANCE_MODE__ 0
// The API: 0x9000 for Direct3D 9, 0xb000 for 11, 0xc000 for 12, 0x10000 for OpenGL and 0x20000 for Vulkan, or more.
#define __RENDERER__ 0xb000
#define __VENDOR__ 0
#define __DEVICE__ 0
#define __APPLICATION__ 0
#define __FILE_NAME__ __FILE__
#define __FILE_STEM__ __FILE__
// The width of the game's image in pixels. The value is an example.
#define BUFFER_WIDTH 1920
// The height of the game's image in pixels. The value is an example.
#define BUFFER_HEIGHT 1080
#define BUFFER_RCP_WIDTH (1.0 / BUFFER_WIDTH)
#define BUFFER_RCP_HEIGHT (1.0 / BUFFER_HEIGHT)
#define BUFFER_COLOR_BIT_DEPTH 8
#define BUFFER_COLOR_DEPTH BUFFER_COLOR_BIT_DEPTH
// 1 for sRGB, 2 for scRGB, 3 for HDR10 ST2084, 4 for HDR10 HLG, and 0 if it is not known.
#define BUFFER_COLOR_SPACE 1

// A texture as a compute shader writes it.
#define storage RWTexture2D
// A texture as a compute shader writes it.
#define storage1D RWTexture1D
// A texture as a compute shader writes it.
#define storage2D RWTexture2D
// A texture as a compute shader writes it.
#define storage3D RWTexture3D

// Samples a texture, some texels aside.
float4 tex1D(sampler1D s, float coords, int offset);
// Samples the mip level in `w`, some texels aside.
float4 tex1Dlod(sampler1D s, float4 coords, int offset);
float4 tex1Dgrad(sampler1D s, float coords, float ddx, float ddy, int offset);
// Reads one texel, without filtering.
float4 tex1Dfetch(sampler1D s, int coords, int lod = 0);
template<typename T> T tex1Dfetch(RWTexture1D<T> s, int coords);
// The size of a mip level in texels.
int tex1Dsize(sampler1D s, int lod = 0);
template<typename T> int tex1Dsize(RWTexture1D<T> s);
// Writes one texel. Only a compute shader can.
template<typename T> void tex1Dstore(RWTexture1D<T> s, int coords, __any value);

// Samples a texture, some texels aside.
float4 tex2D(sampler2D s, float2 coords, int2 offset);
// Samples the mip level in `w`, some texels aside.
float4 tex2Dlod(sampler2D s, float4 coords, int2 offset);
float4 tex2Dgrad(sampler2D s, float2 coords, float2 ddx, float2 ddy, int2 offset);
// Reads one texel, without filtering.
float4 tex2Dfetch(sampler2D s, int2 coords, int lod = 0);
template<typename T> T tex2Dfetch(RWTexture2D<T> s, int2 coords);
// The size of a mip level in texels.
int2 tex2Dsize(sampler2D s, int lod = 0);
template<typename T> int2 tex2Dsize(RWTexture2D<T> s);
// Writes one texel. Only a compute shader can.
template<typename T> void tex2Dstore(RWTexture2D<T> s, int2 coords, __any value);

// Samples a texture, some texels aside.
float4 tex3D(sampler3D s, float3 coords, int3 offset);
// Samples the mip level in `w`, some texels aside.
float4 tex3Dlod(sampler3D s, float4 coords, int3 offset);
float4 tex3Dgrad(sampler3D s, float3 coords, float3 ddx, float3 ddy, int3 offset);
// Reads one texel, without filtering.
float4 tex3Dfetch(sampler3D s, int3 coords, int lod = 0);
template<typename T> T tex3Dfetch(RWTexture3D<T> s, int3 coords);
// The size of a mip level in texels.
int3 tex3Dsize(sampler3D s, int lod = 0);
template<typename T> int3 tex3Dsize(RWTexture3D<T> s);
// Writes one texel. Only a compute shader can.
template<typename T> void tex3Dstore(RWTexture3D<T> s, int3 coords, __any value);

// The red of the four texels around a point.
float4 tex2DgatherR(sampler2D s, float2 coords, int2 offset = 0);
float4 tex2DgatherR(sampler2D s, float2 coords, int2 offset0, int2 offset1, int2 offset2, int2 offset3);
// The green of the four texels around a point.
float4 tex2DgatherG(sampler2D s, float2 coords, int2 offset = 0);
float4 tex2DgatherG(sampler2D s, float2 coords, int2 offset0, int2 offset1, int2 offset2, int2 offset3);
// The blue of the four texels around a point.
float4 tex2DgatherB(sampler2D s, float2 coords, int2 offset = 0);
float4 tex2DgatherB(sampler2D s, float2 coords, int2 offset0, int2 offset1, int2 offset2, int2 offset3);
// The alpha of the four texels around a point.
float4 tex2DgatherA(sampler2D s, float2 coords, int2 offset = 0);
float4 tex2DgatherA(sampler2D s, float2 coords, int2 offset0, int2 offset1, int2 offset2, int2 offset3);

// Older forms, which ReShade 4 had.
float4 tex2Doffset(sampler2D s, float2 coords, int2 offset);
float4 tex2Dlodoffset(sampler2D s, float4 coords, int2 offset);
float4 tex2Dgather(sampler2D s, float2 coords, int component);
float4 tex2Dgatheroffset(sampler2D s, float2 coords, int2 offset, int component);

// Waits for all threads of the group.
#define barrier() GroupMemoryBarrierWithGroupSync()
// Waits until this thread's reads and writes are done.
#define memoryBarrier() AllMemoryBarrier()
// Waits until this thread's reads and writes of shared memory are done.
#define groupMemoryBarrier() GroupMemoryBarrier()

// Adds the value, as one step. It returns what was there.
int atomicAdd(__any dest, int value);
int atomicAdd(__any s, __any coords, int value);

// Keeps the bits that the value has, as one step. It returns what was there.
int atomicAnd(__any dest, int value);
int atomicAnd(__any s, __any coords, int value);

// Sets the bits that the value has, as one step. It returns what was there.
int atomicOr(__any dest, int value);
int atomicOr(__any s, __any coords, int value);

// Flips the bits that the value has, as one step. It returns what was there.
int atomicXor(__any dest, int value);
int atomicXor(__any s, __any coords, int value);

// Keeps the lesser value, as one step. It returns what was there.
int atomicMin(__any dest, int value);
int atomicMin(__any s, __any coords, int value);

// Keeps the greater value, as one step. It returns what was there.
int atomicMax(__any dest, int value);
int atomicMax(__any s, __any coords, int value);

// Stores the value, as one step. It returns what was there.
int atomicExchange(__any dest, int value);
int atomicExchange(__any s, __any coords, int value);

// Stores the value if `compare` is there, as one step. It returns what was there.
int atomicCompareExchange(__any dest, int compare, int value);
int atomicCompareExchange(__any s, __any coords, int compare, int value);
