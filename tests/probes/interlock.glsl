// glslang: -V -S frag
#version 460
#extension GL_ARB_fragment_shader_interlock : enable

void main() {
    beginInvocationInterlockARB();
    endInvocationInterlockARB();
}
