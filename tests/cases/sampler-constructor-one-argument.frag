// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(binding = 5) uniform texture2D plain;

void main() {
    result = vec4(0);
    result = texture(sampler2D(plain), uv); // error: constructor
    result.a = 1.0;
}
