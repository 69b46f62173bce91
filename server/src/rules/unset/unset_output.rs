use crate::dialect::Stage;
use crate::flow::Flow;
use crate::flow::assignment::{Gap, GapKind, Traffic};
use crate::reflect::Reach;
use crate::rules::support::excuses::excuse_unset;
use crate::rules::{Context, Diagnostic, Hook, Level, Report, Rule, Shader};
use crate::sema::{Body, Model, Type, Variable, VariableKind};
use crate::source::{FileId, Premise, Span};
use crate::tables::semantics::{self, Tags};
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "unset-output",
    level: Level::Warning,
    explanation: "An output of the stage, or an `out` parameter, is left without a value on some path. It does \
        not keep an earlier value, and nor does the pixel: a colour is then undefined, and so is a \
        depth that only other paths write. It is a hint where nothing may read it, as with a \
        varying, or the parameter of a function that returns whether it has written it.",
    examples: &[
        "// glslang: -S frag
#version 330 core
in float height;
out vec4 color;
void main() {
    if (height > 0.0) color = vec4(1.0);
}",
        "// glslang: -S frag
#version 330 core
in float height;
out vec4 color;
void main() {
    if (height > 0.0) color = vec4(1.0);
    else discard;
}",
    ],
    hooks: &[Hook::Flow(check_parameters), Hook::EntryPoint(check_stage)],
};

/// The `BuiltIn` that the rasterizer cannot do without.
const POSITION: &str = "Position";

fn show_gap(diagnostic: &mut Diagnostic, gap: Gap) {
    let way = match gap.kind {
        GapKind::Branch => "one side of this condition does not write it",
        GapKind::Switch => "for some values of this, it is not written",
        GapKind::Loop => "this loop may end without writing it",
        GapKind::Call => "this call writes it only on some paths",
        GapKind::Exit => "a path ends here without writing it",
    };
    diagnostic.related(gap.at, way);
}

fn has_semantic(model: &Model, parameter: &Variable, cell: &Traffic) -> bool {
    cell.leaf
        .field
        .map_or(parameter, |field| &model[field])
        .details()
        .semantic
        .is_some()
}

fn check_parameters<'a>(
    context: &Context<'a>,
    flow: &Flow<'a>,
    body: &'a Body,
    report: &mut Report,
) {
    let model = context.model;
    let is_doubtful = body
        .function_name
        .is_none_or(|name| body.origin.site(name).doubts().hide(Premise::Tables));
    if is_doubtful || !flow.has_out_parameter(body) {
        return;
    }
    let has_result = body
        .function
        .is_some_and(|id| model[id].result != Type::Void);
    for passed in &flow.assignment(body).passed {
        let Some(parameter) = passed.variable().map(|id| &model[id]) else {
            continue;
        };
        let is_out = parameter.kind == VariableKind::Parameter && parameter.is_only_out();
        let mut cells = passed.cells.iter().filter(|cell| !cell.all.is_empty());
        let Some(first) = cells.clone().next() else {
            continue;
        };
        if !is_out
            || has_semantic(model, parameter, first)
            || parameter
                .is(Qualifiers::PER_VERTEX | Qualifiers::PER_PRIMITIVE | Qualifiers::INDICES)
        {
            continue;
        }
        let (name, gap) = (parameter.name, first.skipping_path());
        let when = if cells.clone().all(Traffic::is_never_written) {
            "is never written"
        } else if gap.is_some() && cells.all(|cell| cell.gap == gap) {
            "is not written on every path"
        } else {
            continue;
        };
        let diagnostic = report.at(
            parameter.span,
            format!("the `out` parameter `{name}` {when}"),
        );
        diagnostic.help("the caller's variable then loses its value; `inout` would keep it");
        excuse_unset(diagnostic, context, body, parameter, gap);
        if let Some(gap) = gap {
            show_gap(diagnostic, gap);
            if has_result {
                diagnostic.level = Level::Hint;
            }
        }
    }
}

struct Output<'a> {
    declared: &'a Variable,
    traffic: &'a Traffic,
}

fn check_stage(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let (Some(body), Some(stage @ (Stage::Vertex | Stage::TessEvaluation | Stage::Fragment))) =
        (shader.entry_body(reach), reach.entry.stage)
    else {
        return;
    };
    let model = shader.model;
    let assignment = shader.flow.assignment(body);
    let mut outputs: Vec<Output<'_>> = Vec::new();
    for traffic in &assignment.result {
        outputs.extend(traffic.leaf.field.map(|field| Output {
            declared: &model[field],
            traffic,
        }));
    }
    for passed in &assignment.passed {
        let Some(whole) = passed.variable().map(|id| &model[id]) else {
            continue;
        };
        let is_parameter = whole.kind == VariableKind::Parameter;
        if is_parameter && !whole.is_only_out() {
            continue;
        }
        for traffic in passed
            .cells
            .iter()
            .filter(|cell| !is_parameter || has_semantic(model, whole, cell))
        {
            outputs.push(Output {
                declared: traffic.leaf.field.map_or(whole, |field| &model[field]),
                traffic,
            });
        }
    }
    for output in outputs
        .iter()
        .filter(|output| !output.traffic.leaf.is_in_array)
    {
        if let Some(diagnostic) = check_output(output, stage, report) {
            excuse_unset(
                diagnostic,
                shader,
                body,
                output.declared,
                output.traffic.skipping_path(),
            );
        }
    }
}

fn is_position(output: &Variable) -> bool {
    let semantic = output
        .details()
        .semantic
        .and_then(|(_, name)| semantics::find(&name));
    semantic.is_some_and(|semantic| semantic.has(Tags::Position))
        || output
            .builtin
            .is_some_and(|(_, row)| row.built_in == POSITION)
}

fn check_output<'r>(
    &Output { declared, traffic }: &Output<'_>,
    stage: Stage,
    report: &'r mut Report,
) -> Option<&'r mut Diagnostic> {
    let name = declared.name;
    let is_vital = stage == Stage::Fragment || is_position(declared);
    let at: Span = traffic.first_write.unwrap_or(declared.span);
    let lacking = (traffic.all - traffic.ever_written)
        .letters()
        .filter(|letters| !letters.is_empty());
    let (message, is_warning) = match (traffic.skipping_path(), lacking) {
        (Some(_), _) => (
            format!("the output `{name}` is not written on every path"),
            is_vital,
        ),
        _ if traffic.is_never_written() => (
            format!("the output `{name}` is never written"),
            is_position(declared),
        ),
        (None, Some(letters)) => (
            format!("`{name}.{letters}` is never written"),
            is_position(declared),
        ),
        (None, None) => return None,
    };
    if at.file == FileId::GENERATED {
        return None;
    }
    let diagnostic = report.at(at, message).rests_on(Premise::WholeShader);
    diagnostic.help(match stage {
        Stage::Fragment => {
            "the GPU then writes an undefined value; set one at the start, or `discard`"
        }
        _ => "the next stage then gets an undefined value; set one at the start",
    });
    if let Some(gap) = traffic.skipping_path() {
        show_gap(diagnostic, gap);
    }
    if !is_warning {
        diagnostic.level = Level::Hint;
    }
    Some(diagnostic)
}
