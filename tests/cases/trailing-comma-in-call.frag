// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0);
    result = vec4(1, 1, 1, 1,); // error: syntax
    result.a = 1.0;
}
