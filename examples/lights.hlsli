#ifndef LIGHTS_HLSLI
#define LIGHTS_HLSLI

struct PointLight
{
    float3 position;
    float radius;
    float3 color;
};

// Inverse-square falloff that reaches zero at the light's radius.
float Attenuate(float dist, float radius)
{
    float window = saturate(1.0 - pow(dist / radius, 4.0));
    return window * window / (dist * dist + 1.0);
}

// The light that a matte surface reflects.
float3 Diffuse(PointLight light, float3 position, float3 normal)
{
    float3 toLight = light.position - position;
    float facing = saturate(dot(normal, normalize(toLight)));
    return light.color * facing * Attenuate(length(toLight), light.radius);
}

#endif
