use crate::flow::{Guard, Summary};
use crate::preprocess::Kind;
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprKind, Value};

pub static RULE: Rule = Rule {
    name: "division-by-zero",
    level: Level::Warning,
    explanation: "An integer is divided by a constant that is zero. Direct3D gives a number with all bits set, \
        and elsewhere the result is undefined.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
static const uint ROWS = 0;
float4 main(nointerpolation uint id : ID) : SV_Target {
    return id % ROWS;
}",
        "// dxc: -T ps_6_6 -E main
static const uint ROWS = 4;
float4 main(nointerpolation uint id : ID) : SV_Target {
    return id % ROWS;
}",
    ],
    hooks: &[Hook::Body(check)],
};

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (id, expr) in body.exprs() {
        if let ExprKind::Binary {
            operator: Kind::Slash | Kind::Percent,
            right: divisor,
            ..
        }
        | ExprKind::Compound {
            operator: Kind::Slash | Kind::Percent,
            source: divisor,
            ..
        } = expr.kind
            && body[divisor].value == Value::Int(0)
            && expr.ty.scalar().is_some_and(|scalar| scalar.is_integer())
            && Summary::of(context.model, body).guard_at(id) != Guard::Dead
        {
            report
                .at(body.site(divisor), "this divides an integer by zero")
                .help("the result differs between GPUs");
        }
    }
}
