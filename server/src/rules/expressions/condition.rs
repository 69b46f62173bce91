use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprKind, Loop, Site, StmtId, StmtKind, Type};
use crate::tables::numeric::Scalar;

pub static RULE: Rule = Rule {
    name: "condition",
    level: Level::Error,
    explanation: "A condition must be one value. GLSL also wants it to be a `bool`, and HLSL \
        2021 has `and`, `or` and `select` for vectors.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    if (uv > 0.5) return 1;
    return 0;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    if (all(uv > 0.5)) return 1;
    return 0;
}",
    ],
    // In `if (a && b)` both fire at one place, where the first is shown: the operator is the cause.
    hooks: &[Hook::Body(check_operators), Hook::Body(check_statements)],
};

/// An operator that may skip its right side, and the function that does its work on vectors.
struct ShortCircuit {
    operator: &'static str,
    instead: &'static str,
}

const AND: ShortCircuit = ShortCircuit {
    operator: "&&",
    instead: "and(a, b)",
};
const OR: ShortCircuit = ShortCircuit {
    operator: "||",
    instead: "or(a, b)",
};
const CHOICE: ShortCircuit = ShortCircuit {
    operator: "?:",
    instead: "select(condition, a, b)",
};

fn check_statements(context: &Context<'_>, body: &Body, report: &mut Report) {
    for statement in body.stmts() {
        if let StmtKind::If { condition, .. }
        | StmtKind::Loop(Loop {
            condition: Some(condition),
            ..
        }) = statement.kind
            && let Some(ty) = type_of_condition(context, body, condition)
        {
            check_single(
                context,
                body.origin.site(body[condition].tokens),
                ty,
                report,
            );
        }
    }
}

fn type_of_condition(context: &Context<'_>, body: &Body, condition: StmtId) -> Option<Type> {
    match &body[condition].kind {
        StmtKind::Define(range) => Some(context.model[body[range].first()?.variable].ty),
        _ => Some(body[body.tested(condition)?].ty),
    }
}

fn check_operators(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (_, expr) in body.exprs() {
        match expr.kind {
            ExprKind::Choice { condition, .. } => {
                let ty = body[condition].ty;
                if context.allows(Feature::ComponentwiseOperators) && ty.numeric().is_some() {
                    check_short_circuit(context, body.site(condition), CHOICE, ty, report);
                } else {
                    check_single(context, body.site(condition), ty, report);
                }
            }
            ExprKind::Binary {
                operator: operator @ (Kind::And | Kind::Or),
                left,
                ..
            } if expr.ty != Type::Unknown => {
                let logic = if operator == Kind::And { AND } else { OR };
                check_short_circuit(
                    context,
                    body.origin.site(expr.tokens),
                    logic,
                    body[left].ty,
                    report,
                );
            }
            _ => {}
        }
    }
}

fn check_single(context: &Context<'_>, site: Site<'_>, ty: Type, report: &mut Report) {
    let takes_numbers = context.allows(Feature::NumbersAsAnyScalar);
    let is_single = ty.width() == Some(1) && (takes_numbers || ty.scalar() == Some(Scalar::Bool));
    if is_single || ty.is_opaque_to_us() || context.model.converts_itself(ty) {
        return;
    }
    let wanted = if takes_numbers { "value" } else { "`bool`" };
    let diagnostic = report.at(
        site,
        format!(
            "a condition must be a single {wanted}, and this is {}",
            context.ty(ty)
        ),
    );
    match ty.width() {
        Some(1) => diagnostic.help("compare it with something, as in `x != 0`"),
        Some(_) => diagnostic.help("reduce it with `any(...)` or `all(...)`"),
        None => diagnostic,
    };
}

fn check_short_circuit(
    context: &Context<'_>,
    site: Site<'_>,
    logic: ShortCircuit,
    ty: Type,
    report: &mut Report,
) {
    if ty.width() == Some(1) || context.allows(Feature::VectorLogic) {
        return;
    }
    let ShortCircuit { operator, instead } = logic;
    let ty = context.ty(ty);
    report
        .at(
            site,
            format!("in HLSL 2021 `{operator}` takes a scalar condition, and this is {ty}"),
        )
        .help(format!("write `{instead}`, or compile with `-HV 2018`"));
}
