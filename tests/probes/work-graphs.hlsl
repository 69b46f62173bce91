// dxc: -T lib_6_8
struct Record { uint value; };
struct [NodeTrackRWInputSharing] Shared { uint value; };
RWStructuredBuffer<uint> sink;

[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(1, 1, 1)] [NumThreads(1, 1, 1)]
void broadcast(
    RWDispatchNodeInputRecord<Shared> input,
    [MaxRecords(4)] [NodeArraySize(2)] NodeOutputArray<Record> outputs,
    [MaxRecords(4)] [NodeArraySize(2)] EmptyNodeOutputArray signals)
{
    ThreadNodeOutputRecords<Record> own = outputs[0].GetThreadNodeOutputRecords(1);
    own.Get().value = input.Get().value;
    own.OutputComplete();
    GroupNodeOutputRecords<Record> group = outputs[1].GetGroupNodeOutputRecords(1);
    group.Get(0).value = outputs[1].IsValid();
    group.OutputComplete();
    signals[0].ThreadIncrementOutputCount(1);
    signals[1].GroupIncrementOutputCount(1);
    sink[0] = input.FinishedCrossGroupSharing();
}

[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(1, 1, 1)]
void coalesce([MaxRecords(4)] GroupNodeInputRecords<Record> inputs) {
    sink[0] = inputs.Count();
}
