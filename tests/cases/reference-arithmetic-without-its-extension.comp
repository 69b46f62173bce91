// glslang: -V --target-env vulkan1.2 -S comp
#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node { float value; };
layout(push_constant) uniform Given { Node first; };
void main() {
    first[1].value = 1.0; // error: unavailable
}
