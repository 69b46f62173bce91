// glslang: -V -S frag
#version 450
layout(location = 0) inout vec4 tint; // error: declaration
layout(location = 0) out vec4 result;
void main() { result = vec4(1); }
