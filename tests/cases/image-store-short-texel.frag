// glslang: -V -S frag
#version 450
layout(binding = 0) uniform Frame { mat4 world; vec4 tint; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(binding = 5, rgba8) uniform image2D history;

void main() {
    result = vec4(0);
    imageStore(history, ivec2(uv), tint.rgb); // error: no-overload
    result.a = 1.0;
}
