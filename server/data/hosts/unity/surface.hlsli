// In `Input`, it stands for what the next two need.
#define INTERNAL_DATA
// The view's reflection in the world, for a normal of tangent space.
#define WorldReflectionVector(input, normal) reflect(input.worldRefl, normal)
// Takes a normal from tangent space to the world.
#define WorldNormalVector(input, normal) float3((normal).xyz)
