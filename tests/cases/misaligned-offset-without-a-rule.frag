// glslang: -V -S frag
#version 450
layout(binding = 0) uniform Scene { layout(offset = 2) float time; }; // warning: declaration (glslang puts it at 4)
layout(location = 0) out vec4 color;
void main() { color = vec4(time); }
