// glslang: -S vert
#version 330 core
in vec3 position;
out Varyings { vec3 normal; vec2 uv; } varyings;
void main() {
    varyings.normal = position;
    varyings.uv = position.xy;
    gl_Position.xyz = position; // warning: unset-output
}
