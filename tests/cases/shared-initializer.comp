// glslang: -V -S comp
#version 450
shared uint count = 0; // error: declaration
void main() { }
