// glslang: -V -S frag
#version 450
layout(binding = 0) uniform Frame { mat4 world; vec4 tint; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0);
    mat3 m = mat3(world); mat2x3 n = mat2x3(1); result.xyz = n * uv + m[0] * m; result.xy = tint.xyz * n; vec4 v = vec4(mat2(1));
    result.a = 1.0;
}
