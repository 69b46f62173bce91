use crate::preprocess::Kind;
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprId, ExprKind, VariableId};

pub static RULE: Rule = Rule {
    name: "unsequenced",
    level: Level::Warning,
    explanation: "A variable is stepped and assigned in one expression, as in `i = i++`. The step is lost, or \
        compilers differ in the order.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(nointerpolation uint row : ROW) : SV_Target {
    row = row++ % 4;
    return row;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(nointerpolation uint row : ROW) : SV_Target {
    row = (row + 1) % 4;
    return row;
}",
    ],
    hooks: &[Hook::Body(check)],
};

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (id, expr) in body.exprs() {
        if let ExprKind::Assign { target, source } = expr.kind
            && let ExprKind::Variable(variable) = body[target].kind
            && steps_afterwards(body, source, variable)
        {
            let name = context.model[variable].name;
            report
                .at(
                    body.site(id),
                    format!("`{name}` is both stepped and assigned here"),
                )
                .help(format!(
                    "the assignment undoes the step; write `{name} + 1` or `{name} - 1`"
                ));
        }
    }
}

fn steps_afterwards(body: &Body, expr: ExprId, variable: VariableId) -> bool {
    let mut steps = match body[expr].kind {
        ExprKind::Step { target, .. } => {
            matches!(body[target].kind, ExprKind::Variable(stepped) if stepped == variable)
                && body[target].written().first == body[expr].tokens.first
        }
        // These put their parts in order.
        ExprKind::Call(_)
        | ExprKind::Sequence { .. }
        | ExprKind::Choice { .. }
        | ExprKind::Assign { .. }
        | ExprKind::Binary {
            operator: Kind::And | Kind::Or,
            ..
        } => return false,
        _ => false,
    };
    body.visit_parts(expr, &mut |part| {
        steps = steps || steps_afterwards(body, part, variable)
    });
    steps
}
