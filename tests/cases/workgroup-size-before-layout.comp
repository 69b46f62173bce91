// glslang: -V
#version 450
layout(binding = 0) buffer Data { uint owners[]; };

uint firstOfGroup() {
    return gl_WorkGroupID.x * gl_WorkGroupSize.x; // error: declaration (the local size is not declared yet)
}

layout(local_size_x = 64) in;

void main() {
    owners[gl_GlobalInvocationID.x] = firstOfGroup();
}
