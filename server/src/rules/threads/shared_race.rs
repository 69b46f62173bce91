use crate::flow::Traits;
use crate::reflect::Reach;
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::source::Premise;

pub static RULE: Rule = Rule {
    name: "shared-race",
    level: Level::Warning,
    explanation: "One thread writes shared memory and another reads it, with no barrier between. \
                  The reader may get the old value. It often works where the threads happen to \
                  lie in one wave, and fails on a GPU with narrower waves. A barrier that only \
                  orders memory does not wait for the other threads.",
    examples: &[
        "// dxc: -T cs_6_6 -E main
RWBuffer<float> values;
groupshared float row[64];
[numthreads(64, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    row[lane] = values[lane];
    values[lane] = row[63 - lane];
}",
        "// dxc: -T cs_6_6 -E main
RWBuffer<float> values;
groupshared float row[64];
[numthreads(64, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    row[lane] = values[lane];
    GroupMemoryBarrierWithGroupSync();
    values[lane] = row[63 - lane];
}",
    ],
    hooks: &[Hook::EntryPoint(check)],
};

/// A group no larger is most often written to be one wave.
const USUAL_WAVE: i64 = 32;

fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(uniformity) = shader.uniformity(reach, Traits::USES_SHARED) else {
        return;
    };
    let barrier = shader.dialect.spelling().group_barrier;
    for race in shader.flow.races(&uniformity) {
        let name = shader.model[race.variable].name;
        let diagnostic = report
            .at(
                race.read,
                format!(
                    "this reads what another thread writes to `{name}`, with no barrier between"
                ),
            )
            .help(format!(
                "it may get the old value; call `{barrier}()` between the two, where all threads \
                 reach it"
            ))
            .related(race.written, "the other thread writes it here")
            .rests_on(Premise::AllNames);
        if uniformity.launch.threads() <= Some(USUAL_WAVE) {
            diagnostic.level = Level::Hint;
        }
    }
}
