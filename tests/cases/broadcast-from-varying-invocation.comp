// glslang: -V --target-env vulkan1.1 -S comp
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) buffer Values { uint lane; float value; };

void main() {
    value = subgroupBroadcast(value, 1);
    value = subgroupBroadcast(value, lane); // error: constant-expression
}
