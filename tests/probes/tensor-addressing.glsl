// glslang: -V --target-env vulkan1.3 -S comp
#version 460
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_KHR_cooperative_matrix : enable
#extension GL_NV_cooperative_matrix2 : enable
layout(binding = 0) buffer Memory { float16_t data[]; };

void main() {
    tensorLayoutNV<1> one = createTensorLayoutNV(1);
    tensorLayoutNV<2> two = createTensorLayoutNV(2);
    tensorLayoutNV<3> three = createTensorLayoutNV(3);
    tensorLayoutNV<4> four = createTensorLayoutNV(4);
    tensorLayoutNV<5> five = createTensorLayoutNV(5);
    one = sliceTensorLayoutNV(one, 0, 1);
    two = sliceTensorLayoutNV(two, 0, 1, 0, 1);
    three = sliceTensorLayoutNV(three, 0, 1, 0, 1, 0, 1);
    four = sliceTensorLayoutNV(four, 0, 1, 0, 1, 0, 1, 0, 1);
    five = sliceTensorLayoutNV(five, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1);
    two = setTensorLayoutBlockSizeNV(two, 1, 1);
    two = setTensorLayoutDimensionNV(two, 16, 16);
    two = setTensorLayoutStrideNV(two, 16, 1);
    two = setTensorLayoutClampValueNV(two, 0);

    tensorViewNV<2> view = createTensorViewNV(2);
    view = setTensorViewDimensionsNV(view, 16, 16);
    view = setTensorViewStrideNV(view, 16, 1);
    view = setTensorViewClipNV(view, 0, 16, 0, 16);

    coopmat<float16_t, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseAccumulator> m;
    coopMatLoadTensorNV(m, data, 0u, two);
    coopMatStoreTensorNV(m, data, 0u, two);
    coopMatStoreTensorNV(m, data, 0u, two, view);
}
