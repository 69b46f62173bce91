// glslang:
#version 330 core
in vec2 offset;
out vec4 result;
const float CORE = 0.3;
const float HALO = 0.45;

void main() {
    float disc = smoothstep(HALO, CORE, length(offset)); // hint: crossed-bounds (undefined unless the first edge is lower)
    result = vec4(disc);
}
