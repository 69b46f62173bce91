// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(binding = 5) uniform Extra { float gain; } extra;

void main() {
    result = vec4(0);
    result.x = gain; // error: unknown-name
    result.a = 1.0;
}
