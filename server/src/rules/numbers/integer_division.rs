use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::rules::{Context, Fix, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprId, ExprKind};
use crate::tables::numeric::Scalar;

pub static RULE: Rule = Rule {
    name: "integer-division",
    level: Level::Warning,
    explanation: "Two integers are divided, and the result is used as a float. The fraction is dropped first, \
        so `1 / 3` is 0.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    float third = 1 / 3;
    return color * third;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    float third = 1.0 / 3;
    return color * third;
}",
    ],
    hooks: &[Hook::Body(check)],
};

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (_, expr) in body
        .exprs()
        .filter(|(_, expr)| expr.ty.scalar().is_some_and(Scalar::is_float))
    {
        match expr.kind {
            ExprKind::Convert(operand) | ExprKind::Cast { operand, .. } => {
                check_operand(context, body, operand, report)
            }
            ExprKind::Construct(arguments) => {
                for &argument in &body[arguments] {
                    check_operand(context, body, argument, report);
                }
            }
            _ => {}
        }
    }
}

fn check_operand(context: &Context<'_>, body: &Body, id: ExprId, report: &mut Report) {
    let ExprKind::Binary {
        operator: Kind::Slash,
        left,
        right,
    } = body[id].kind
    else {
        return;
    };
    if !body[id].ty.scalar().is_some_and(Scalar::is_integer)
        || body.origin.instantiated_at.is_some()
    {
        return;
    }
    let (left, right) = (body.unconverted(left), body.unconverted(right));
    let is_literal = |side: ExprId| {
        matches!(body[side].kind, ExprKind::Literal) && !body.site(side).touches_macro()
    };
    let outcome = match (body[left].value.int(), body[right].value.int()) {
        // Half of an odd size, such as a kernel's, is meant to be rounded down.
        (Some(above), Some(below))
            if above.checked_rem(below).is_some_and(|rest| rest != 0)
                && is_literal(left)
                && (is_literal(right) || above / below == 0) =>
        {
            format!("gives {}", above / below)
        }
        (Some(1), None) if is_literal(left) => "gives 0 for any divisor above 1".into(),
        _ => return,
    };
    let above = body.span(body[left].tokens);
    let is_decimal = context
        .text(above)
        .parse::<u32>()
        .is_ok_and(|value| value.to_string() == context.text(above));
    let fix = Fix::new("Divide as floats", above.at_end(), ".0");
    report
        .at(
            body.site(id),
            format!("this divides integers and {outcome}, before it becomes a float"),
        )
        .help("make one side a float")
        .fix((is_decimal && context.allows(Feature::Promotion)).then_some(fix));
}
