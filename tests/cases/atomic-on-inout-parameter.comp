// glslang: -V
#version 450
layout(local_size_x = 64) in;
struct Queue { uint tail; uint room; };
layout(binding = 0) buffer Work { Queue queue; uint items[]; };

uint claim(inout Queue from) {
    return atomicAdd(from.tail, 1u); // error: no-overload (a parameter is a copy, not buffer memory)
}

void main() {
    items[claim(queue)] = gl_GlobalInvocationID.x;
}
