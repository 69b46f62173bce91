// glslang: -V
#version 450
layout(triangles, invocations = 6) in;
layout(triangle_strip, max_vertices = 3) out;
layout(binding = 0) uniform Cube { mat4 faces[6]; };

void main() {
    gl_Layer = gl_InvocationID; // warning: stale-output (holds for the first vertex only)
    for (int corner = 0; corner < 3; ++corner) {
        gl_Position = faces[gl_InvocationID] * gl_in[corner].gl_Position;
        EmitVertex(); // later vertices have an undefined layer
    }
    EndPrimitive();
}
