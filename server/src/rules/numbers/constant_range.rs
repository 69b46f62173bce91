use crate::preprocess::Kind;
use crate::rules::support::numbers::number;
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprId, ExprKind, Value, VariableId};
use crate::tables::maths::Math;
use crate::tables::numeric::Scalar;
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "constant-range",
    level: Level::Warning,
    explanation: "A constant does not fit the type or the precision that it is used at. In 16 bits, which is \
        what `mediump` and `min16float` get on many phones, a number above 65504 is infinite and one \
        below 6e-8 is zero; a desktop GPU computes in 32 bits and hides it. A fraction that is \
        stored in an integer is cut off.",
    examples: &[
        "// glslang: -S frag
#version 100
precision mediump float;
varying vec4 color;
void main() {
    gl_FragColor = color / (color.a + 1e-9);
}",
        "// glslang: -S frag
#version 100
precision mediump float;
varying vec4 color;
void main() {
    gl_FragColor = color / (color.a + 1e-3);
}",
    ],
    hooks: &[Hook::Body(check_conversions), Hook::Body(check_precision)],
};

const LARGEST_HALF: f64 = 65504.0;
/// Anything smaller is rounded to zero.
const SMALLEST_HALF: f64 = 1.0 / (1 << 25) as f64;

/// What 16 bits make of it, if they cannot hold it.
fn in_16_bits(value: f64) -> Option<&'static str> {
    match value.abs() {
        size if size.is_finite() && size > LARGEST_HALF => Some("too large"),
        size if size > 0.0 && size < SMALLEST_HALF => Some("zero"),
        _ => None,
    }
}

fn check_conversions(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (id, expr) in body.exprs() {
        let Some(to) = expr.ty.scalar() else { continue };
        match expr.kind {
            ExprKind::Convert(operand) if to.is_integer() => {
                check_integer(context, body, operand, to, report)
            }
            ExprKind::Convert(operand) | ExprKind::Cast { operand, .. } => {
                check_half(context, body, operand, to, report)
            }
            ExprKind::Literal => check_half(context, body, id, to, report),
            ExprKind::Construct(arguments) => {
                for &argument in &body[arguments] {
                    check_half(context, body, argument, to, report);
                }
            }
            _ => {}
        }
    }
}

fn check_half(
    context: &Context<'_>,
    body: &Body,
    constant: ExprId,
    to: Scalar,
    report: &mut Report,
) {
    // Unless 16-bit types are enabled, DXC takes `half` as `float`.
    let may_be_short = to == Scalar::Half && !context.dialect.target.is_shader_model_6();
    if (may_be_short || matches!(to, Scalar::F16 | Scalar::Min16Float))
        && let Some(value) = body[constant].value.float()
        && let Some(outcome) = in_16_bits(value)
    {
        let diagnostic = report.at(
            body.site(constant),
            format!(
                "in the 16 bits of {}, {} is {outcome}",
                context.ty(to),
                number(value)
            ),
        );
        diagnostic.help("use `float`, or a number from 0.0001 to 65504");
        if may_be_short {
            diagnostic.level = Level::Hint;
        }
    }
}

fn check_integer(
    context: &Context<'_>,
    body: &Body,
    constant: ExprId,
    to: Scalar,
    report: &mut Report,
) {
    let (written, outcome) = match (body[constant].kind, body[constant].value) {
        (ExprKind::Literal, Value::Float(value)) if value.fract() != 0.0 => {
            (number(value), number(value.trunc()))
        }
        (ExprKind::Literal, Value::Int(value)) if to.bits() < 64 && value >> to.bits() > 0 => {
            (value.to_string(), "too large".into())
        }
        _ => return,
    };
    report.at(
        body.site(constant),
        format!("as {}, {written} is {outcome}", context.ty(to)),
    );
}

fn check_precision(context: &Context<'_>, body: &Body, report: &mut Report) {
    if !context.dialect.minds_precision() {
        return;
    }
    let is_relaxed = |id: VariableId| context.model[id].is(Qualifiers::RELAXED);
    for defined in body
        .definitions
        .iter()
        .filter(|defined| is_relaxed(defined.variable))
    {
        if let Some(initializer) = defined.initializer {
            check_constant(body, initializer, report);
        }
    }
    for (_, expr) in body.exprs() {
        let operands = match expr.kind {
            ExprKind::Binary { left, right, .. } => [left, right],
            ExprKind::Assign { target, source } | ExprKind::Compound { target, source, .. } => {
                [target, source]
            }
            ExprKind::Call(call) => match (body[call].math(), &body[body[call].arguments]) {
                (Some(Math::Minimum | Math::Maximum), &[one, other]) => [one, other],
                _ => continue,
            },
            _ => continue,
        };
        check_operands(body, operands, &is_relaxed, report);
    }
}

/// A literal has no precision of its own, and takes that of the other operand.
fn check_operands(
    body: &Body,
    [left, right]: [ExprId; 2],
    is_relaxed: &dyn Fn(VariableId) -> bool,
    report: &mut Report,
) {
    for (constant, other) in [(left, right), (right, left)] {
        let is_literal = matches!(
            body[body.unconverted(constant)].kind,
            ExprKind::Literal
                | ExprKind::Unary {
                    operator: Kind::Minus,
                    ..
                }
        );
        if is_literal
            && body[constant].value.float().and_then(in_16_bits).is_some()
            && has_relaxed_precision(body, other, is_relaxed) == Some(true)
        {
            check_constant(body, constant, report);
        }
    }
}

/// `None` if nothing in it has a precision.
fn has_relaxed_precision(
    body: &Body,
    expr: ExprId,
    is_relaxed: &dyn Fn(VariableId) -> bool,
) -> Option<bool> {
    match body[expr].kind {
        ExprKind::Variable(id) | ExprKind::Field { field: id, .. } => return Some(is_relaxed(id)),
        ExprKind::Call(call) if body[call].builtin().is_none() => return Some(false),
        _ => {}
    }
    let mut all: Option<bool> = None;
    body.visit_parts(expr, &mut |part| {
        if let Some(own) = has_relaxed_precision(body, part, is_relaxed) {
            all = Some(own && all != Some(false));
        }
    });
    all
}

fn check_constant(body: &Body, constant: ExprId, report: &mut Report) {
    if let Value::Float(value) = body[constant].value
        && let Some(outcome) = in_16_bits(value)
    {
        report
            .at(
                body.site(constant),
                format!("at `mediump`, {} may be {outcome}", number(value)),
            )
            .help(
                "many phones compute it in 16 bits; use `highp`, or a number from 0.0001 to 65504",
            );
    }
}
