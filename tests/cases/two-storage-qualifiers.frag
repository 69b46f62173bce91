// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
const uniform float gain = 1.0; // error: declaration

void main() {
    result = vec4(0);
    result.a = 1.0;
}
