// glslang: -S frag
#version 330 core
in float height;
out vec4 color;
void push_back();
void main() {
    color.rgb += height; // warning: unset-value
    color.a = 1.0;
    push_back();
}
void push_back() {
    if (height > 0.0) gl_FragDepth = 1.0; // warning: unset-output
}
