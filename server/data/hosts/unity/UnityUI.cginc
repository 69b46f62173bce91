#ifndef UNITY_UI_INCLUDED
#define UNITY_UI_INCLUDED

// 1 inside the rectangle, and 0 outside.
float UnityGet2DClipping(float2 position, float4 clipRect);
half3 UIGammaToLinear(half3 value);

#endif
