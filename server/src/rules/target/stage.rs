mod barriers;

use rustc_hash::FxHashSet;

use crate::dialect::{Gate, Obstacle, Stage};
use crate::flow::UseKind;
use crate::reflect::{Liveness, Reach, launch};
use crate::rules::support::call_paths::show_path;
use crate::rules::{
    Context, Diagnostic, Fix, Hook, Level, Report, Rule, Shader, call_arguments, listed,
};
use crate::sema::{FunctionId, Located, Requirement};
use crate::source::{Name, Span};
use crate::tables::modes::Modes;

pub static RULE: Rule = Rule {
    name: "stage",
    level: Level::Error,
    explanation: "A builtin is used in a stage that does not have it. In HLSL the calls from the \
        entry point are followed, and it is a warning where the compiler may drop the code \
        first.",
    examples: &[
        "// dxc: -T vs_6_6 -E main
Texture2D<float> heights;
SamplerState bilinear;
float4 main(float2 uv : POSITION) : SV_Position {
    return heights.Sample(bilinear, uv);
}",
        "// dxc: -T vs_6_6 -E main
Texture2D<float> heights;
SamplerState bilinear;
float4 main(float2 uv : POSITION) : SV_Position {
    return heights.SampleLevel(bilinear, uv, 0);
}",
    ],
    hooks: &[
        Hook::Requirement(word),
        Hook::EntryPoint(check),
        Hook::EntryPoint(check_shared_memory),
        Hook::EntryPoint(check_quads),
        Hook::EntryPoint(barriers::check),
    ],
};

/// A sampling method that needs derivatives, and what does without.
struct Explicit {
    method: &'static str,
    instead: &'static str,
    /// What goes after the coordinate.
    added: &'static str,
    /// With more than this, the two methods' parameters differ.
    most_arguments: usize,
}

const WITHOUT_DERIVATIVES: &[Explicit] = &[
    Explicit {
        method: "Sample",
        instead: "SampleLevel",
        added: ", 0",
        most_arguments: 3,
    },
    Explicit {
        method: "SampleBias",
        instead: "SampleLevel",
        added: "",
        most_arguments: 4,
    },
    Explicit {
        method: "SampleCmp",
        instead: "SampleCmpLevelZero",
        added: "",
        most_arguments: 4,
    },
];

fn only_in(context: &Context<'_>, gate: &Gate) -> String {
    let stages = gate.stages(context.stated().shader_model);
    let names = stages.iter().map(|stage| stage.name(context.language()));
    format!("it exists in {} shaders", listed(names, "and"))
}

/// Where all of the text has one stage, every use counts.
fn word(shader: &Shader<'_>, unmet: &Located<Requirement>, report: &mut Report) {
    let Requirement {
        subject,
        gate,
        obstacle: Some(Obstacle::Stage),
    } = &unmet.what
    else {
        return;
    };
    let stage = shader
        .stated()
        .stage
        .map_or("", |stage| stage.name(shader.language()));
    report
        .at(
            unmet.site(),
            format!("{subject} cannot be used in a {stage} shader"),
        )
        .help(only_in(shader, gate));
}

fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(stage) = reach.entry.stage else {
        return;
    };
    if !reach.entry.is_sure || shader.dialect.stage_of_text().is_some() {
        return;
    }
    let own_file = shader.model[reach.entry.function].span.file;
    for reached in &reach.uses {
        let (name, gate) = match &reached.used.kind {
            UseKind::Builtin(call) => (call.builtin.name, &call.signature.gate),
            UseKind::Word(word) => (word.name, &word.rows()[0].gate),
            _ => continue,
        };
        let span = reached.used.span;
        let is_kept = reached.liveness == Liveness::Sure;
        // Deep in an engine's headers, code for other stages is the rule, and the optimizer removes it.
        if gate.stages(None).contains(stage) || !is_kept && span.file != own_file {
            continue;
        }
        let diagnostic = forbidden(shader, span, name, gate, stage, report);
        if !serves_others(shader, reach, reached.function) {
            diagnostic.fix(explicit_fix(shader, span, name));
        }
        diagnostic.error_if(is_kept && !shader.stated().skip_validation);
        show_path(diagnostic, shader, reach, reached.function);
    }
}

fn check_shared_memory(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(stage) = reach.entry.stage.filter(|stage| !stage.has_workgroups()) else {
        return;
    };
    if !reach.entry.is_sure || shader.dialect.stage_of_text().is_some() {
        return;
    }
    let shared = reach.uses.iter().find_map(|reached| {
        let variable = &shader.model[reached.used.variable()?];
        (variable.mode == Modes::SHARED && reached.liveness == Liveness::Sure)
            .then_some((reached, variable))
    });
    if let Some((reached, variable)) = shared {
        let message = format!(
            "`{}` is shared by a group, and a {} shader has none",
            variable.name,
            stage.name(shader.language())
        );
        let diagnostic = report.at(reached.used.span, message);
        diagnostic
            .help("declare it `static`, or use a buffer")
            .error_if(!shader.stated().skip_validation);
        show_path(diagnostic, shader, reach, reached.function);
    }
}

/// Derivatives need a group that can be cut into quads.
fn check_quads(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    if !shader.dialect.target.is_validated() || !reach.entry.is_sure {
        return;
    }
    let [Some(x), Some(y), Some(z)] = launch(shader.unit, reach.entry).size else {
        return;
    };
    let has_quads = if (y, z) == (1, 1) {
        x % 4 == 0
    } else {
        x % 2 == 0 && y % 2 == 0
    };
    if has_quads
        || reach
            .entry
            .stage
            .is_none_or(|stage| !stage.has_workgroups())
    {
        return;
    }
    for reached in reach
        .uses
        .iter()
        .filter(|reached| reached.liveness == Liveness::Sure)
    {
        if let UseKind::Builtin(call) = &reached.used.kind
            && call.signature.gate.derivatives
        {
            let message = format!(
                "`{}` needs derivatives, which a group of {x} by {y} by {z} threads does not have",
                call.builtin.name
            );
            let diagnostic = report.at(reached.used.span, message);
            diagnostic.help("make the first two sizes even, or the only one a multiple of 4; or name the mip level");
            return show_path(diagnostic, shader, reach, reached.function);
        }
    }
}

fn forbidden<'r>(
    context: &Context<'_>,
    span: Span,
    name: Name,
    gate: &Gate,
    stage: Stage,
    report: &'r mut Report,
) -> &'r mut Diagnostic {
    let stage = stage.name(context.language());
    let message = if gate.derivatives {
        format!("`{name}` needs derivatives, which a {stage} shader does not have")
    } else {
        format!("`{name}` cannot be used in a {stage} shader")
    };
    let diagnostic = report.at(span, message);
    match WITHOUT_DERIVATIVES.iter().find(|row| name == row.method) {
        Some(row) => diagnostic.help(format!("name the mip level with `{}`", row.instead)),
        None => diagnostic.help(only_in(context, gate)),
    }
}

/// Whether code outside this entry point's reach calls the function. It may have derivatives, and want its mip levels.
fn serves_others(shader: &Shader<'_>, reach: &Reach<'_>, function: FunctionId) -> bool {
    if function == reach.entry.function {
        return false;
    }
    if !shader.can_afford_search() {
        return true;
    }
    let mut served: FxHashSet<FunctionId> = FxHashSet::from_iter([function]);
    let mut known = 0;
    while known < served.len() {
        known = served.len();
        for body in shader.unit.bodies() {
            if body
                .function_calls()
                .any(|(callee, _)| served.contains(&callee))
            {
                served.extend(body.function);
            }
        }
    }
    served.iter().any(|&caller| !reach.reaches(caller))
}

fn explicit_fix(context: &Context<'_>, name: Span, method: Name) -> Option<Fix> {
    let row = WITHOUT_DERIVATIVES
        .iter()
        .find(|row| method == row.method)?;
    let (arguments, _) = call_arguments(context.file(name.file), name)?;
    if context.text(name) != row.method || arguments.len() > row.most_arguments {
        return None;
    }
    let mut fix = Fix::new(format!("Change to `{}`", row.instead), name, row.instead);
    fix.edits
        .push((arguments.get(1)?.at_end(), row.added.into()));
    Some(fix)
}
