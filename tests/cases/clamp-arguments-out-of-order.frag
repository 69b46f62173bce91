// glslang:
#version 330 core
in float heat;
out vec4 result;

void main() {
    float glow = clamp(0.0, 1.0, heat); // warning: crossed-bounds (undefined whenever heat is below 1)
    result = vec4(glow, 0.0, 0.0, 1.0);
}
