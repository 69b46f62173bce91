// glslang: -V
#version 450
layout(location = 0) in vec3 position;
layout(location = 0) out mat3 basis;
layout(location = 2) out vec2 uv; // error: location-overlap (the matrix takes locations 0 to 2)

void main() {
    basis = mat3(1.0);
    uv = position.xy;
    gl_Position = vec4(position, 1.0);
}
