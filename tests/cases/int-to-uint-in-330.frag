// glslang: -S frag
#version 330 core
void main() { uint count = 1; } // error: conversion
