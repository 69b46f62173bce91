// glslang:
#version 330 core
uniform sampler3D density;
in vec3 entry;
in vec3 advance;
out vec4 result; // not written when the ray finds nothing

void main() {
    for (int n = 0; n < 48; ++n) {
        vec3 at = entry + advance * float(n);
        if (textureLod(density, at, 0.0).r > 0.5) {
            result = vec4(at, 1.0); // warning: unset-output (the only write is conditional)
            return;
        }
    }
} // reached with the output unset
