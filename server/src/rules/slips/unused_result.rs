use crate::flow::Flow;
use crate::preprocess::Kind;
use crate::rules::support::effects::has_effect;
use crate::rules::{Context, Fix, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprId, ExprKind, StmtId, StmtKind, why_place_is_read_only};
use crate::syntax::TokenId;

pub static RULE: Rule = Rule {
    name: "unused-result",
    level: Level::Warning,
    explanation: "A statement computes a value and throws it away. Builtins such as `normalize` and `clamp` \
        return their result, and leave their argument as it is.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float3 normal : NORMAL) : SV_Target {
    normalize(normal);
    return normal.z;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float3 normal : NORMAL) : SV_Target {
    normal = normalize(normal);
    return normal.z;
}",
    ],
    hooks: &[Hook::Flow(check)],
};

fn check<'a>(context: &Context<'a>, flow: &Flow<'a>, body: &'a Body, report: &mut Report) {
    for statement in body.stmts() {
        let (inner, step): (&[StmtId], Option<ExprId>) = match &statement.kind {
            StmtKind::Block(statements) => (statements, None),
            &StmtKind::If {
                then, otherwise, ..
            } => (&[then, otherwise.unwrap_or(then)], None),
            StmtKind::Loop(parts) => (&[parts.body], parts.step),
            _ => continue,
        };
        let mut follows_one = false;
        for expr in inner.iter().map(|&id| body.tested(id)).chain([step]) {
            let dropped = expr.filter(|&expr| is_dropped(flow, body, expr));
            // Several in a row are one misunderstanding.
            if let Some(expr) = dropped.filter(|_| !follows_one) {
                report_dropped(context, body, expr, report);
            }
            follows_one = dropped.is_some();
        }
    }
}

/// A name alone is a way to mark a variable as used, and a macro may be a value in one build and an action in another.
fn is_dropped(flow: &Flow<'_>, body: &Body, expr: ExprId) -> bool {
    let is_mention = matches!(body[expr].kind, ExprKind::Variable(_) | ExprKind::Literal);
    !is_mention
        && !has_effect(flow, body, expr)
        && body.site(expr).start_in_macro().is_none()
        && !is_being_typed(body, expr)
}

fn report_dropped(context: &Context<'_>, body: &Body, expr: ExprId, report: &mut Report) {
    let site = body.site(expr);
    match body[expr].kind {
        ExprKind::Call(call) if body[call].name.is_some() => {
            let name = context.text(body.span(body.name_tokens(&body[call])));
            report
                .at(site, format!("the result of `{name}` is thrown away"))
                .help("it changes none of its arguments; assign the result")
                .fix(assigning_back(
                    context,
                    body,
                    expr,
                    &body[body[call].arguments],
                ));
        }
        ExprKind::Binary {
            operator: Kind::Equal,
            left,
            ..
        } if is_writable(context, body, left) => {
            let operator = body.span(TokenId(body[left].written().last.0 + 1));
            report
                .at(site, "the result of this comparison is thrown away")
                .help("write `=` to assign")
                .fix(Fix::new("Assign with `=`", operator, "="));
        }
        _ => {
            report.at(site, "this computes a value and throws it away");
        }
    }
}

fn is_being_typed(body: &Body, expr: ExprId) -> bool {
    let next = body
        .origin
        .tree
        .tokens
        .get(body[expr].written().last.0 as usize + 1);
    next.is_none_or(|next| !matches!(next.kind, Kind::Semicolon | Kind::CloseParen))
}

fn is_writable(context: &Context<'_>, body: &Body, expr: ExprId) -> bool {
    why_place_is_read_only(context.model, body, expr, context.dialect).is_none()
}

/// Where only the first argument is a variable of the result's type.
fn assigning_back(
    context: &Context<'_>,
    body: &Body,
    call: ExprId,
    arguments: &[ExprId],
) -> Option<Fix> {
    let (&first, rest) = arguments.split_first()?;
    if body[first].ty != body[call].ty
        || !is_writable(context, body, first)
        || rest.iter().any(|&other| !body[other].value.is_constant())
    {
        return None;
    }
    let name = context.text(body.site(first).span());
    Some(Fix::new(
        format!("Assign it to `{name}`"),
        body.site(call).span().at_start(),
        format!("{name} = "),
    ))
}
