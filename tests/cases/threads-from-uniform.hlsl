// dxc: -T cs_6_6 -E main
uint size;
[numthreads(size, 1, 1)] void main() {} // error: constant-expression
