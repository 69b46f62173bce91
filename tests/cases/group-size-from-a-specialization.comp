// glslang: -V -S comp
#version 450
layout(constant_id = 0) const int THREADS = 64;
layout(local_size_x = THREADS) in; // error: declaration
void main() {}
