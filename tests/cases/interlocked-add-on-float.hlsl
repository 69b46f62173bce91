// dxc: -T cs_6_6 -E main
RWStructuredBuffer<float> sums;
[numthreads(64, 1, 1)] void main() {
    InterlockedAdd(sums[0], 1.5); // error: no-overload (it takes integers)
}
