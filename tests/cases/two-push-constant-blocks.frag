// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(push_constant) uniform First { float gain; };
layout(push_constant) uniform Second { float bias; }; // error: declaration

void main() {
    result = vec4(0);
    result.a = 1.0;
}
