// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
float mix(float a) { return a; }

void main() {
    result = vec4(0);
    result.x = mix(uv.x) + mix(0.0, 1.0, uv.y);
    result.a = 1.0;
}
