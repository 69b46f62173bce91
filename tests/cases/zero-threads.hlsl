// dxc: -T cs_6_6 -E main
[numthreads(0, 1, 1)] void main() {} // error: entry-point
