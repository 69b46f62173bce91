// glslang: -V -S frag
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(binding = 5) uniform sampler2DShadow shadow;

void main() {
    result = vec4(0);
    result = texture(shadow, vec3(uv, 1)); // error: conversion
    result.a = 1.0;
}
