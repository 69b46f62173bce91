// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Values { readonly float data; };
layout(push_constant) uniform Push { Values values; };

void main() {
    result = vec4(0);
    values.data = 1.0;
    result.a = 1.0;
}
