#ifndef LIGHTING_INCLUDED
#define LIGHTING_INCLUDED
#include "UnityGlobalIllumination.cginc"

// What a surface function sets for `Lambert` and `BlinnPhong`.
struct SurfaceOutput { fixed3 Albedo; fixed3 Normal; fixed3 Emission; half Specular; fixed Gloss; fixed Alpha; };
fixed4 LightingLambert(SurfaceOutput s, UnityGI gi);
void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi);
fixed4 LightingBlinnPhong(SurfaceOutput s, half3 viewDir, UnityGI gi);
void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi);

#endif
