// glslang: -V -S frag
#version 450
struct Light { vec3 color; float power; };
layout(binding = 0) uniform Frame { mat4 world; vec4 tint; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0);
    Light a = Light(vec3(1), 1), b = a; if (a == b) result = tint;
    result.a = 1.0;
}
