// dxc: -T cs_6_6 -E main
[numthreads(64, 64, 1)] void main() {} // error: entry-point
