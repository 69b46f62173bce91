// glslang: -S geom
#version 450
layout(triangles) in;
layout(points, max_vertices = 1) out;
void main() {
    gl_Position = gl_in[2].gl_Position;
    gl_Position += gl_in[3].gl_Position; // error: stage-interface
}
