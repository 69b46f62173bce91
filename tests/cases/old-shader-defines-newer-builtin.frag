// glslang: -S frag
#version 120
mat3 inverse(mat3 m) { return m; } float round(float x) { return x; }
void main() { float uint = round(1.0); }
