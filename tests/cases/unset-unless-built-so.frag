// glslang: -V -S frag
#version 450
layout(constant_id = 0) const int STYLE = 0;
layout(binding = 0) uniform Options { int mode; };
layout(location = 0) out vec4 color;
float by_host() {
    float gain;
    switch (STYLE) { case 0: gain = 1.0; break; case 1: gain = 2.0; break; }
    return gain; // hint: unset-value
}
float by_uniform() {
    float gain;
    switch (mode) { case 0: gain = 1.0; break; case 1: gain = 2.0; break; }
    return gain; // warning: unset-value
}
float by_build() {
    float gain;
#if QUALITY == 1
    gain = 1.0;
#endif
    return gain; // hint: unset-value
}
void fill(out float gain) { // hint: unset-output
#ifdef BRIGHT
    gain = 1.0;
#endif
}
void main() {
    float filled;
    fill(filled);
    switch (STYLE) {
    case 0: color = vec4(by_host(), by_uniform(), by_build(), filled); break; // hint: unset-output
    }
}
