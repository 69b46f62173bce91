// glslang: -V --target-env vulkan1.3 -S comp
#version 460
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_ARM_tensors : enable
layout(binding = 0) uniform tensorARM<float, 2> tensor;

void main() {
    uint place[2] = uint[](0, tensorSizeARM(tensor, 0));
    float value;
    tensorReadARM(tensor, place, value);
    tensorWriteARM(tensor, place, value);
}
