// glslang: -V -S comp
#version 460
#extension GL_EXT_abort : enable

void main() {
    if (gl_LocalInvocationIndex > 0u) abortEXT();
}
