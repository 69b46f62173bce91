// glslang: -S vert
#version 450
out float gl_CullDistance[2];
void main() {
    for (int i = 0; i < 2; ++i) gl_CullDistance[i] = 1.0;
    for (int i = 0; i < 2; ++i) gl_ClipDistance[i] = 1.0; // error: index
}
