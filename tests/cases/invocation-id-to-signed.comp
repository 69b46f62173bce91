// glslang: -V -S comp
#version 450
void main() { ivec2 texel = gl_GlobalInvocationID.xy; } // error: conversion
