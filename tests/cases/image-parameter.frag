// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(binding = 5, r32f) uniform image2D history;
float read(readonly image2D from) { return imageLoad(from, ivec2(0)).x; }

void main() {
    result = vec4(0);
    result.a = 1.0;
}
