// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
#extension GL_EXT_shader_16bit_storage : require
layout(location = 3) in Extra { u16vec2 tile; } extra;

void main() {
    result = vec4(0);
    result.a = 1.0;
}
