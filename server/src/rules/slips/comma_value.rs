use crate::flow::Flow;
use crate::rules::support::effects::has_effect;
use crate::rules::{Context, Fix, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprId, ExprKind};
use crate::tables::numeric::Shape;

pub static RULE: Rule = Rule {
    name: "comma-value",
    level: Level::Warning,
    explanation: "Values are listed in parentheses without a type before them. That is no vector but the comma \
        operator, which keeps only the last value.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    return color * (1.0, 0.5, 0.5, 1.0);
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    return color * float4(1.0, 0.5, 0.5, 1.0);
}",
    ],
    hooks: &[Hook::Flow(check), Hook::Body(check_initializer)],
};

fn check_initializer(context: &Context<'_>, body: &Body, report: &mut Report) {
    if body.function.is_none() && body.calls.is_empty() {
        check(
            context,
            &Flow::new(context.model, context.dialect),
            body,
            report,
        );
    }
}

fn check<'a>(context: &Context<'a>, flow: &Flow<'a>, body: &'a Body, report: &mut Report) {
    for (id, expr) in body.exprs() {
        let listed = match expr.kind {
            ExprKind::Sequence { .. } if expr.parentheses > 0 => id,
            ExprKind::Index { index, .. } => body.unconverted(index),
            _ => continue,
        };
        let values = values_of(body, listed);
        let [dropped @ .., last] = &values[..] else {
            continue;
        };
        if dropped.is_empty()
            || dropped.iter().any(|&value| has_effect(flow, body, value))
            || body.site(listed).start_in_macro().is_some()
        {
            continue;
        }
        let diagnostic = report.at(
            body.site(listed),
            "the comma operator keeps only the last of these values",
        );
        if listed == id {
            diagnostic
                .help("to make a vector, write its type before the parentheses")
                .fix(constructing(context, body, id, &values));
        }
        let text = |value: ExprId| context.text(body.site(value).span());
        if listed == id && dropped.iter().all(|&value| text(value) == text(*last)) {
            diagnostic.level = Level::Hint;
        }
    }
}

fn values_of(body: &Body, mut list: ExprId) -> Vec<ExprId> {
    let mut values: Vec<ExprId> = Vec::new();
    while let ExprKind::Sequence { first, last } = body[list].kind {
        values.push(last);
        list = first;
    }
    values.push(list);
    values.reverse();
    values
}

/// Only where the result is spread to a vector of just that many components, so that the fix is sure to compile.
fn constructing(
    context: &Context<'_>,
    body: &Body,
    list: ExprId,
    values: &[ExprId],
) -> Option<Fix> {
    let count: u16 = values
        .iter()
        .map(|&value| body[value].ty.width())
        .sum::<Option<u16>>()?;
    let (_, converted) = body
        .exprs()
        .skip(list.index())
        .find(|(_, expr)| matches!(expr.kind, ExprKind::Convert(operand) if operand == list))?;
    if converted.ty.shape() != Some(Shape::Vector(count)) {
        return None;
    }
    let ty = context.spell(converted.ty.concrete());
    let start = body.site(list).span().at_start();
    let follows_word =
        context.file(start.file).text[..start.start as usize].ends_with(char::is_alphanumeric);
    let space = if follows_word { " " } else { "" };
    Some(Fix::new(
        format!("Make it a `{ty}`"),
        start,
        format!("{space}{ty}"),
    ))
}
