// glslang:
#version 330 core
out vec4 result;

vec3 fromBytes(ivec3 bytes) { return vec3(bytes) / 255.0; }
const vec3 SAND = sqrt(vec3(0.8, 0.7, 0.5));
const vec3 MOSS = fromBytes(ivec3(60, 110, 40)); // error: constant-expression (a user function is no constant expression)

void main() {
    result = vec4(mix(SAND, MOSS, 0.5), 1.0);
}
