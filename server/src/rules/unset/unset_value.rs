use rustc_hash::FxHashSet;

use crate::dialect::{Feature, Stage};
use crate::flow::assignment::{GapKind, UnsetRead};
use crate::flow::{Flow, Summary};
use crate::preprocess::Kind;
use crate::reflect::Reach;
use crate::rules::support::excuses::excuse_unset;
use crate::rules::{Context, Fix, Hook, Level, Report, Rule, Shader};
use crate::sema::{Access, Body, Type, Variable, VariableKind};
use crate::source::{Premise, Span};
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "unset-value",
    level: Level::Warning,
    explanation: "A variable is read before it has a value. Many drivers happen to start it at zero, so the \
        shader works for its author. Others leave whatever the register held, which shows as flicker \
        or NaN, and an optimizer may delete all that depends on it. \
        It is a hint where nothing uses the result, where a skipped `#if` branch may write it, \
        and after a `switch` on a specialization constant.",
    examples: &[
        "// dxc: -T ps_6_6 -E main -spirv
float4 main(float4 color : COLOR) : SV_Target {
    float4 sum;
    for (int i = 0; i < 4; ++i) sum += color / (i + 1);
    return sum;
}",
        "// dxc: -T ps_6_6 -E main -spirv
float4 main(float4 color : COLOR) : SV_Target {
    float4 sum = 0;
    for (int i = 0; i < 4; ++i) sum += color / (i + 1);
    return sum;
}",
    ],
    hooks: &[Hook::Flow(check), Hook::EntryPoint(check_outputs)],
};

const CONSEQUENCE: &str = "some GPUs give zero here, and others whatever the register held";

fn check<'a>(context: &Context<'a>, flow: &Flow<'a>, body: &'a Body, report: &mut Report) {
    let reads = &flow.unset_reads(body);
    if reads.is_empty() {
        return;
    }
    let idle = Summary::of(context.model, body).idle_reads(context.model);
    // One missing branch often leaves several variables unset.
    let mut gaps: FxHashSet<Span> = FxHashSet::default();
    for read in reads
        .iter()
        .filter(|read| read.gap.is_none_or(|gap| gaps.insert(gap.at)))
    {
        let variable = &context.model[read.variable];
        let diagnostic = report.at(body.site(read.at), message(context, body, read));
        diagnostic.rests_on(Premise::Tables).help(CONSEQUENCE);
        if variable.is(Qualifiers::OUT) {
            diagnostic.related(
                variable.span,
                "an `out` parameter starts without a value; `inout` takes the caller's",
            );
        } else if !variable.has_initializer {
            diagnostic.related(variable.span, "it is declared without a value");
        }
        if let Some(gap) = read.gap {
            let way = match gap.kind {
                GapKind::Switch => "for some values of this, it is not written",
                GapKind::Loop => "this loop may end without writing it",
                GapKind::Call => {
                    "this call may not write its `out` argument, and does not keep the old value"
                }
                _ => "one side of this condition does not write it",
            };
            diagnostic.related(gap.at, way);
        }
        if let Some(use_in_callee) = read.in_callee {
            diagnostic.related(use_in_callee, "the function reads it here");
        }
        if read.is_doubtful || idle.contains(&body.span(body[body.root_of(read.at)].tokens.last)) {
            diagnostic.level = Level::Hint;
        }
        excuse_unset(diagnostic, context, body, variable, read.gap);
        let is_updated = body[read.at].access == Access::ReadWrite;
        if is_updated && variable.span.file == diagnostic.span.file {
            diagnostic.fix(starting_at_zero(context, body, read, variable));
        }
    }
}

fn message(context: &Context<'_>, body: &Body, read: &UnsetRead) -> String {
    let variable = &context.model[read.variable];
    let letters = read.components.and_then(|lacking| lacking.letters());
    let mut name = variable.name.to_string();
    for part in read
        .field
        .map(|field| context.model[field].name.to_string())
        .into_iter()
        .chain(letters)
    {
        name += &format!(".{part}");
    }
    if read.gap.is_some_and(|gap| gap.kind == GapKind::Call) {
        format!("`{name}` is read whether or not the call has given it a value")
    } else if read.gap.is_some() {
        format!("on some paths, `{name}` is read before it has a value")
    } else if read.is_doubtful {
        format!("`{name}` has no value yet, and this function may read it")
    } else if variable.has_initializer && variable.declaration.contains(body.site(read.at).span()) {
        format!("`{name}` is read in its own initializer, before it has a value")
    } else {
        format!("`{name}` is read before it has a value")
    }
}

/// For a sum. Of anything else, we cannot tell the value that it should start with.
fn starting_at_zero(
    context: &Context<'_>,
    body: &Body,
    read: &UnsetRead,
    variable: &Variable,
) -> Option<Fix> {
    let tree = &body.origin.tree;
    let operator = tree
        .tokens
        .get(body[read.at].written().last.0 as usize + 1)?
        .kind;
    let adds = matches!(
        operator,
        Kind::PlusAssign | Kind::MinusAssign | Kind::Increment | Kind::BarAssign
    );
    let is_plain = variable.kind == VariableKind::Local
        && !variable.has_initializer
        && matches!(variable.ty, Type::Numeric(_));
    if !adds || !is_plain || !ends_declarator(context, variable) {
        return None;
    }
    let zero = if context.allows(Feature::ImplicitReshaping) {
        "0".into()
    } else {
        format!("{}(0)", context.spell(variable.ty))
    };
    Some(Fix::new(
        format!("Start `{}` at zero", variable.name),
        variable.span.at_end(),
        format!(" = {zero}"),
    ))
}

/// The name is written there, and nothing follows it.
fn ends_declarator(context: &Context<'_>, variable: &Variable) -> bool {
    let Span { file, end, .. } = variable.span;
    context.text(variable.span) == variable.name.as_str()
        && context.file(file).text[end as usize..]
            .trim_start()
            .starts_with([';', ','])
}

fn check_outputs(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    // The invocations of these stages read one another's outputs.
    if reach
        .entry
        .stage
        .is_none_or(|stage| stage == Stage::TessControl || stage.has_workgroups())
    {
        return;
    }
    let Some(body) = shader.entry_body(reach) else {
        return;
    };
    for passed in &shader.flow.assignment(body).passed {
        let Some(output) = passed
            .variable()
            .map(|id| &shader.model[id])
            .filter(|variable| variable.kind != VariableKind::Parameter)
        else {
            continue;
        };
        if let Some(at) = passed.cells.iter().find_map(|cell| cell.first_read) {
            report
                .at(at, format!("the output `{}` is read before it has a value", output.name))
                .help(format!("an output does not start at zero, nor with what is on the screen: {CONSEQUENCE}"))
                .rests_on(Premise::WholeShader);
        }
    }
}
