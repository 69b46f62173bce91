// glslang: -V -S frag
#version 450
#extension GL_AMD_gpu_shader_half_float : enable
#extension GL_AMD_gpu_shader_half_float_fetch : enable
layout(binding = 0) uniform f16sampler2DShadow shadows;
layout(location = 0) in vec3 place;
layout(location = 0) out float light;

void main() {
    light = texture(shadows, f16vec2(place.xy), place.z, 1.0hf);
    light += texture(shadows, place.xy, place.z, 1.0); // error: no-overload (only 16-bit coordinates take the reference apart)
}
