// glslang: -V --target-env vulkan1.3 -S comp
#version 460
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_NV_cooperative_vector : enable
layout(binding = 0) buffer Memory { float16_t data[]; };

void main() {
    coopvecNV<float16_t, 8> v;
    coopVecLoadNV(v, data, 0u);
    v = atan(tanh(exp(log(v))));
    v = clamp(min(v, v), max(v, v), step(v, fma(v, v, v)));
    const int type = gl_ComponentTypeFloat16NV;
    const int order = gl_CooperativeVectorMatrixLayoutTrainingOptimalNV;
    coopVecMatMulNV(v, v, type, data, 0u, type, 8, 8, order, false, 0);
    coopVecMatMulAddNV(v, v, type, data, 0u, type, data, 0u, type, 8, 8, order, false, 0);
    coopVecOuterProductAccumulateNV(v, v, data, 0u, 0, order, type);
    coopVecReduceSumAccumulateNV(v, data, 0u);
    coopVecStoreNV(v, data, 0u);
}
