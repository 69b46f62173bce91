// dxc: -T cs_6_6 -E main
[numthreads(8, 8)] void main() {} // error: entry-point
