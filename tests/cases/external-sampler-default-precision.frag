// glslang: -S frag
#version 300 es
#extension GL_EXT_YUV_target : enable
uniform __samplerExternal2DY2YEXT video;
uniform sampler3D volume; // error: declaration (only this one has no default precision)
void main() {}
