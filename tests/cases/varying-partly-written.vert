// glslang: -V
#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 coords; // z and w are never written

void main() {
    coords.xy = uv; // hint: unset-output (the only write covers half of the output)
    gl_Position = vec4(position, 1.0);
}
