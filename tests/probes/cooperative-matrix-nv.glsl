// glslang: -V --target-env vulkan1.3 -S comp
#version 460
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_NV_cooperative_matrix : enable
#extension GL_NV_integer_cooperative_matrix : enable
layout(binding = 0) buffer Memory { float data[]; };

void main() {
    fcoopmatNV<32, gl_ScopeSubgroup, 16, 16> f;
    icoopmatNV<32, gl_ScopeSubgroup, 16, 16> i;
    ucoopmatNV<32, gl_ScopeSubgroup, 16, 16> u;
    coopMatLoadNV(f, data, 0u, 16u, false);
    f = coopMatMulAddNV(f, f, f);
    i = coopMatMulAddNV(i, i, i);
    u = coopMatMulAddNV(u, u, u);
    coopMatStoreNV(f, data, 0u, 16u, false);
}
