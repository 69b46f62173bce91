use super::{Context, Diagnostic, Fix, call_arguments, listed};
use crate::dialect::Gate;
use crate::dialect::Stage;
use crate::reflect::{Liveness, Reach};
use crate::sema::{FunctionId, Subject, UseKind};
use crate::source::{Name, Span};

rule!(
    "stage",
    Error,
    "A builtin is used in a stage that does not have it. In HLSL the calls from the entry point are \
     followed, and it is a warning where the compiler may drop the code first.",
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
}"
);

/// The sampling methods that need derivatives, each with the one to write instead and the argument to add.
const WITHOUT_DERIVATIVES: &[(&str, &str, &str)] = &[
    ("Sample", "SampleLevel", ", 0"),
    ("SampleBias", "SampleLevel", ""),
    ("SampleCmp", "SampleCmpLevelZero", ""),
];

fn only_in(context: &Context<'_>, gate: &Gate) -> String {
    format!(
        "it exists in {} shaders",
        listed(
            gate.stages(context.unit.target().stated.shader_model)
                .iter()
                .map(|stage| stage.name(context.unit.language())),
            "and"
        )
    )
}

pub(super) fn in_glsl(
    context: &Context<'_>,
    span: Span,
    subject: Subject,
    gate: &Gate,
) -> Diagnostic {
    let stage = context
        .unit
        .target()
        .stated
        .stage
        .map_or("", |stage| stage.row().name);
    RULE.at(
        span,
        format!("{subject} cannot be used in a {stage} shader"),
    )
    .help(only_in(context, gate))
}

/// Adds the calls that lead from the entry point to the function.
pub(super) fn with_path(
    context: &Context<'_>,
    reach: &Reach<'_>,
    function: FunctionId,
    mut diagnostic: Diagnostic,
) -> Diagnostic {
    const LONGEST_PATH: usize = 64;
    let path = context
        .can_afford_search()
        .then(|| reach.path_to(function))
        .filter(|path| path.len() <= LONGEST_PATH)
        .unwrap_or_default();
    if !path.is_empty() {
        let names: Vec<&str> = std::iter::once(reach.entry.function)
            .chain(path.iter().map(|step| step.1))
            .map(|id| context.model[id].name.as_str())
            .collect();
        diagnostic.message += &format!(" ({})", names.join(" → "));
    }
    path.into_iter()
        .fold(diagnostic, |diagnostic, (call, callee)| {
            diagnostic.related(
                call,
                format!("`{}` is called here", context.model[callee].name),
            )
        })
}

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    for reach in context
        .reaches()
        .iter()
        .filter(|reach| reach.entry.is_sure && !context.is_glsl())
    {
        let Some(stage) = reach.entry.stage else {
            continue;
        };
        for reached in &reach.uses {
            let (name, gate) = match &reached.used.kind {
                UseKind::Builtin(call) => (call.builtin.name, &call.signature.gate),
                UseKind::Word(word) => (word.name, &word.rows()[0].gate),
                _ => continue,
            };
            // Deep in an engine's headers, code for other stages is the rule, and the optimizer removes it.
            let is_worth_saying = reached.liveness == Liveness::Sure
                || reached.used.span.file == context.model[reach.entry.function].span.file;
            if !gate.stages(None).contains(stage) && is_worth_saying {
                let diagnostic = forbidden(context, reached.used.span, name, gate, stage).error_if(
                    reached.liveness == Liveness::Sure
                        && !context.unit.target().stated.skip_validation,
                );
                out.push(with_path(context, reach, reached.function, diagnostic));
            }
        }
    }
}

fn forbidden(
    context: &Context<'_>,
    span: Span,
    name: Name,
    gate: &Gate,
    stage: Stage,
) -> Diagnostic {
    let stage = stage.row().hlsl;
    if !gate.derivatives {
        return RULE
            .at(span, format!("`{name}` cannot be used in a {stage} shader"))
            .help(only_in(context, gate));
    }
    let diagnostic = RULE.at(
        span,
        format!("`{name}` needs derivatives, which a {stage} shader does not have"),
    );
    let Some(&(_, instead, added)) = WITHOUT_DERIVATIVES.iter().find(|row| name == row.0) else {
        return diagnostic.help(only_in(context, gate));
    };
    let call = call_arguments(context.unit.file(span.file), span).filter(|(arguments, _)| {
        context.unit.text(span) == name.as_str()
            && arguments.len() <= 3 + usize::from(added.is_empty())
    });
    let fix = call.and_then(|(arguments, _)| {
        let edits = vec![
            (span, instead.into()),
            (arguments.get(1)?.at_end(), added.into()),
        ];
        Some(Fix {
            title: format!("Change to `{instead}`"),
            edits,
            is_safe: false,
        })
    });
    diagnostic
        .help(format!("name the mip level with `{instead}`"))
        .fix(fix)
}
