// glslang:
#version 330 core
uniform int channel;
in vec3 shade;
out vec4 result;

float pick(vec3 from) { // not every path returns
    switch (channel) {
    case 0: return from.r;
    case 1: return from.g;
    case 2: return from.b;
    }
} // warning: missing-return (reached without a value)

void main() {
    result = vec4(vec3(pick(shade)), 1.0);
}
