use crate::preprocess::Kind;
use crate::rules::{Context, Diagnostic, Fix, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprId, ExprKind};
use crate::source::Span;
use crate::tables::numeric::Scalar;

pub static RULE: Rule = Rule {
    name: "precedence",
    level: Level::Warning,
    explanation: "Operators bind in another order than they seem to. `flags & 4 == 0` is `flags & (4 == 0)`, \
        `1 << n - 1` is `1 << (n - 1)`, `!flags & 4` negates first, and `0 < x < 1` compares a \
        `bool` with 1. Parentheses say which is meant.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(nointerpolation uint flags : FLAGS) : SV_Target {
    if (flags & 4 == 0) discard;
    return 1;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(nointerpolation uint flags : FLAGS) : SV_Target {
    if ((flags & 4) == 0) discard;
    return 1;
}",
    ],
    hooks: &[Hook::Body(check)],
};

/// The operator of an operand that stands in no parentheses, with its own operands.
fn bare(body: &Body, operand: ExprId) -> Option<(Kind, ExprId, ExprId)> {
    let expr = &body[body.unconverted(operand)];
    match expr.kind {
        _ if expr.parentheses > 0 => None,
        ExprKind::Binary {
            operator,
            left,
            right,
        } => Some((operator, left, right)),
        ExprKind::Unary {
            operator: Kind::Bang,
            operand,
        } => Some((Kind::Bang, operand, operand)),
        _ => None,
    }
}

fn compares(operator: Kind) -> bool {
    operator.compare(0, 0).is_some()
}

fn is_number(body: &Body, expr: ExprId) -> bool {
    body[body.unconverted(expr)]
        .ty
        .scalar()
        .is_some_and(|scalar| scalar != Scalar::Bool)
}

fn check(_: &Context<'_>, body: &Body, report: &mut Report) {
    for (id, expr) in body.exprs() {
        match expr.kind {
            ExprKind::Binary {
                operator,
                left,
                right,
            } => check_binary(body, id, operator, [left, right], report),
            ExprKind::Choice { condition, .. } => {
                if let Some((inner @ (Kind::Plus | Kind::Minus | Kind::Star), left, right)) =
                    bare(body, condition)
                    && is_number(body, left)
                    && body[body.unconverted(right)].ty.scalar() == Some(Scalar::Bool)
                {
                    binds_first(body, id, inner, "?:", report);
                }
            }
            _ => {}
        }
    }
}

fn binds_first<'r>(
    body: &Body,
    whole: ExprId,
    inner: Kind,
    outer: &str,
    report: &'r mut Report,
) -> &'r mut Diagnostic {
    let message = format!("`{}` binds before `{outer}` here", inner.text());
    report
        .at(body.origin.site(body[whole].tokens), message)
        .help("the GPU computes another value than it seems to; add parentheses to say which comes first")
}

fn check_binary(
    body: &Body,
    id: ExprId,
    operator: Kind,
    [left, right]: [ExprId; 2],
    report: &mut Report,
) {
    let is_bitwise = matches!(operator, Kind::Ampersand | Kind::Bar | Kind::Caret);
    let span = |expr: ExprId| body.site(expr).span();
    match (bare(body, left), bare(body, right)) {
        (_, Some((inner, mask, _))) if is_bitwise && compares(inner) && is_number(body, left) => {
            binds_first(body, id, inner, operator.text(), report).fix(parenthesizing(
                operator,
                span(left),
                span(mask),
            ));
        }
        (Some((inner, _, value)), _) if is_bitwise && compares(inner) && is_number(body, right) => {
            binds_first(body, id, inner, operator.text(), report).fix(parenthesizing(
                operator,
                span(value),
                span(right),
            ));
        }
        (Some((Kind::Bang, negated, _)), _)
            if (is_bitwise || compares(operator))
                && is_number(body, negated)
                && is_number(body, right) =>
        {
            binds_first(body, id, Kind::Bang, operator.text(), report);
        }
        (Some((inner, ..)), _) if is_ordering(inner) && is_ordering(operator) => {
            report
                .at(
                    body.site(id),
                    "this compares the `bool` from the first comparison, and not the number",
                )
                .help("the GPU compares 0 or 1 with the right side; write two comparisons, joined by `&&`");
        }
        (_, Some((inner @ (Kind::Plus | Kind::Minus), ..)))
        | (Some((inner @ (Kind::Plus | Kind::Minus), ..)), _)
            if matches!(operator, Kind::ShiftLeft | Kind::ShiftRight) =>
        {
            binds_first(body, id, inner, operator.text(), report);
        }
        _ => {}
    }
}

fn is_ordering(operator: Kind) -> bool {
    compares(operator) && !matches!(operator, Kind::Equal | Kind::NotEqual)
}

fn parenthesizing(operator: Kind, first: Span, last: Span) -> Fix {
    let mut fix = Fix::new(
        format!("Apply `{}` first", operator.text()),
        first.at_start(),
        "(",
    );
    fix.edits.push((last.at_end(), ")".into()));
    fix
}
