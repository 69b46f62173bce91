// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
void fetch(out vec2 v) { v = vec2(1); }

void main() {
    result = vec4(0);
    fetch(uv); // error: read-only
    result.a = 1.0;
}
