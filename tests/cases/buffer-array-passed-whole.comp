// glslang: -V -S comp
#version 450
layout(binding = 0) buffer Samples { float total; float values[]; };
float sum(float some[4]) { return some[0] + some[3]; }
void main() {
    total = values[0] + float(values.length());
    total = sum(values); // error: access
}
