// dxc: -T lib_6_6
struct Light;
StructuredBuffer<Light> early; // error: declaration
struct Light { float range; };
StructuredBuffer<Light> late;
