// dxc: -T vs_6_8 -E main
void main() {
    Barrier(ALL_MEMORY, DEVICE_SCOPE);
    Barrier(UAV_MEMORY, GROUP_SYNC); // error: stage
    Barrier(GROUP_SHARED_MEMORY, 0); // error: stage
    Barrier(NODE_INPUT_MEMORY, 0); // error: stage
}
