// dxc: -T lib_6_8
struct Tile { uint grid[2] : SV_DispatchGrid; };
struct Batch {
    int3 grid : SV_DispatchGrid; // error: entry-point
};
[shader("node")] [NodeMaxDispatchGrid(4, 4, 1)] [numthreads(1, 1, 1)]
void split(DispatchNodeInputRecord<Batch> batch, NodeOutput<Tile> tiles) {}
