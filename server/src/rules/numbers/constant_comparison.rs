use crate::preprocess::Kind;
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprId, ExprKind, Loop, StmtKind, Value};
use crate::tables::numeric::Scalar;

pub static RULE: Rule = Rule {
    name: "constant-comparison",
    level: Level::Warning,
    explanation: "A comparison always comes out the same: an unsigned number is never below 0, \
                  and an integer always equals itself. A loop that counts down to it never ends, \
                  which resets the GPU. Where the test is merely needless, it is a hint.",
    examples: &[
        "// dxc: -T ps_6_6 -E main -spirv
cbuffer Trail { uint count; };
float4 main(float4 color : COLOR) : SV_Target {
    for (uint i = count; i >= 0; --i) color *= 0.9;
    return color;
}",
        "// dxc: -T ps_6_6 -E main -spirv
cbuffer Trail { uint count; };
float4 main(float4 color : COLOR) : SV_Target {
    for (uint i = count; i > 0; --i) color *= 0.9;
    return color;
}",
    ],
    hooks: &[Hook::Body(check)],
};

fn check(_: &Context<'_>, body: &Body, report: &mut Report) {
    if body.origin.instantiated_at.is_some() {
        return;
    }
    for (id, expr) in body.exprs() {
        let ExprKind::Binary {
            operator,
            left,
            right,
        } = expr.kind
        else {
            continue;
        };
        let Some(of_equals) = operator.compare(0, 0) else {
            continue;
        };
        if expr.value.is_constant() || body.site(id).touches_macro() {
            continue;
        }
        match operator {
            _ if is_same_integer(body, left, right) => {
                report.at(
                    body.site(id),
                    format!("this compares a number with itself, and is always {of_equals}"),
                );
            }
            Kind::GreaterEqual | Kind::Less => {
                check_sign(body, id, [left, right], of_equals, report)
            }
            Kind::LessEqual | Kind::Greater => {
                check_sign(body, id, [right, left], of_equals, report)
            }
            _ => {}
        }
    }
}

fn is_same_integer(body: &Body, left: ExprId, right: ExprId) -> bool {
    let is_integer = body[left]
        .ty
        .scalar()
        .is_some_and(|scalar| scalar.is_integer());
    is_integer
        && matches!((body[left].kind, body[right].kind), (ExprKind::Variable(one), ExprKind::Variable(other)) if one == other)
}

fn check_sign(
    body: &Body,
    id: ExprId,
    [number, zero]: [ExprId; 2],
    outcome: bool,
    report: &mut Report,
) {
    let is_unsigned = body[number].ty.scalar().is_some_and(Scalar::is_unsigned);
    let zero = body.unconverted(zero);
    if !is_unsigned
        || body[zero].value != Value::Int(0)
        || !matches!(body[zero].kind, ExprKind::Literal)
    {
        return;
    }
    let diagnostic = report.at(
        body.site(id),
        format!("an unsigned number is never below 0, so this is always {outcome}"),
    );
    if outcome && is_condition_of_loop(body, id) {
        diagnostic.help(
            "the counter wraps around and the loop never ends, which resets the GPU; count with \
             an `int`",
        );
        return;
    }
    diagnostic.help("where it would be negative, it wraps around to a very large number");
    if !is_difference(body, number) {
        diagnostic.level = Level::Hint;
    }
}

fn is_difference(body: &Body, expr: ExprId) -> bool {
    let subtracts = |expr: ExprId| {
        matches!(
            body[body.unconverted(expr)].kind,
            ExprKind::Binary {
                operator: Kind::Minus,
                ..
            }
        )
    };
    let mut definitions = body
        .definitions
        .iter()
        .filter(|defined| Some(defined.variable) == body.root_variable(expr));
    subtracts(expr)
        || definitions
            .next()
            .and_then(|defined| defined.initializer)
            .is_some_and(subtracts)
}

fn is_condition_of_loop(body: &Body, expr: ExprId) -> bool {
    body.stmts().any(|statement| matches!(statement.kind, StmtKind::Loop(Loop { condition: Some(condition), .. }) if body.tested(condition) == Some(expr)))
}
