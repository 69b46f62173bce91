// glslang: -V -S comp
#version 450
layout(binding = 0) writeonly buffer Results { float results[]; };
void main() {
    results[0] = sin(results[1]); // warning: access (glslang does not look at arguments)
    float last = results[2]; // error: access
    results[3] = last;
}
