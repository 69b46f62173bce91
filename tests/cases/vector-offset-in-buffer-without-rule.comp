// glslang: -V -S comp
#version 450
layout(binding = 0) buffer Particle {
    float age;
    layout(offset = 4) vec3 place;
    float mass;
    layout(offset = 20) vec3 speed;
};
void main() { place += speed; }
