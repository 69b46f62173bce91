// glslang: -V
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Trail { vec4 points[]; };
layout(push_constant) uniform Job { uint newest; } job;

void main() {
    for (uint age = job.newest; age >= 0u; --age) // warning: constant-comparison (always true, the loop never ends)
        points[age + 1u] = points[age];
}
