// glslang: -S geom
#version 330 core
layout(points) in;
layout(triangle_strip, max_vertices = 6) out;
out vec3 tint;
out vec2 uv;
void corner(vec2 at) {
    uv = at;
    gl_Position = gl_in[0].gl_Position + vec4(at, 0.0, 0.0);
    EmitVertex();
}
void main() {
    tint = vec3(1.0); // warning: stale-output
    corner(vec2(0.0));
    corner(vec2(1.0));
}
