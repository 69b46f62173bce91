use rustc_hash::FxHashSet;

use crate::dialect::Stage;
use crate::flow::uniformity::Step;
use crate::flow::{Traits, is_group_barrier};
use crate::reflect::Reach;
use crate::rules::support::causes::show_causes;
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::source::{Premise, Span};
use crate::tables::spreads::Spread;

pub static RULE: Rule = Rule {
    name: "divergent-barrier",
    level: Level::Warning,
    explanation: "Only some threads of a group reach a barrier that waits for all of them. \
                  Depending on the GPU, the dispatch hangs, or the rest go on and read shared \
                  memory that is not yet written. The usual cause is a `return` for the threads \
                  beyond the edge of the data: let them run on, and guard their loads and stores \
                  instead.",
    examples: &[
        "// dxc: -T cs_6_6 -E main
RWBuffer<float> values;
cbuffer Job { uint count; };
groupshared float row[64];
[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
    if (id >= count) return;
    row[lane] = values[id];
    GroupMemoryBarrierWithGroupSync();
    values[id] = row[63 - lane];
}",
        "// dxc: -T cs_6_6 -E main
RWBuffer<float> values;
cbuffer Job { uint count; };
groupshared float row[64];
[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
    row[lane] = id < count ? values[id] : 0;
    GroupMemoryBarrierWithGroupSync();
    if (id < count) values[id] = row[63 - lane];
}",
    ],
    hooks: &[Hook::EntryPoint(check)],
};

fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    if !reach.entry.stage.is_some_and(Stage::has_workgroups) {
        return;
    }
    let Some(uniformity) = shader.uniformity(reach, Traits::WAITS) else {
        return;
    };
    // One condition often keeps threads from many barriers, and is one mistake.
    let mut blamed: FxHashSet<Span> = FxHashSet::default();
    uniformity.visit(shader.model, &mut |visit| {
        for (position, call, control) in visit.calls() {
            if !matches!(control, Spread::Wave | Spread::Thread)
                || !is_group_barrier(visit.body, call)
            {
                continue;
            }
            let chain = visit.why_diverges(position);
            let condition = chain.iter().rfind(|link| link.step == Step::Condition);
            if condition.is_some_and(|link| !blamed.insert(link.at)) {
                continue;
            }
            let among = if control == Spread::Wave {
                "waves"
            } else {
                "threads"
            };
            let diagnostic = report.at(
                visit.body.site(call.expr),
                format!("only some {among} of the group reach this barrier"),
            );
            diagnostic
                .help(
                    "the GPU may hang, or go on before shared memory is written; let every thread \
                     get here",
                )
                .rests_on(Premise::Tables);
            show_causes(diagnostic, shader, &chain, among);
            // The author may know that the group is one wave.
            if control == Spread::Wave {
                diagnostic.level = Level::Hint;
            }
        }
    });
}
