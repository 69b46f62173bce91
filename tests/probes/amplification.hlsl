// dxc: -T as_6_8 -E main -spirv -fspv-target-env=vulkan1.2
struct Payload { uint value; };
groupshared Payload group;

[numthreads(1, 1, 1)]
void main() {
    DispatchMesh(1, 1, 1, group);
}
