// dxc: -T as_6_6 -E main
[numthreads(1, 1, 1)]
void main() {} // error: entry-point
