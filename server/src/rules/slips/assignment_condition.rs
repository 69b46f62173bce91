use crate::rules::{Context, Fix, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprKind, Loop, StmtKind};
use crate::source::Premise;
use crate::syntax::TokenId;

pub static RULE: Rule = Rule {
    name: "assignment-condition",
    level: Level::Warning,
    explanation: "A condition is an assignment, most likely for `==`. It changes the variable, and then tests \
        the new value. If that is meant, put a second pair of parentheses around it.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR, nointerpolation uint blend : BLEND) : SV_Target {
    if (blend = 2) color.rgb *= color.a;
    return color;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR, nointerpolation uint blend : BLEND) : SV_Target {
    if (blend == 2) color.rgb *= color.a;
    return color;
}",
    ],
    hooks: &[Hook::Body(check)],
};

fn check(_: &Context<'_>, body: &Body, report: &mut Report) {
    for statement in body.stmts() {
        let (StmtKind::If { condition, .. }
        | StmtKind::Loop(Loop {
            condition: Some(condition),
            ..
        })) = statement.kind
        else {
            continue;
        };
        let Some(tested) = body
            .tested(condition)
            .map(|tested| body.unconverted(tested))
        else {
            continue;
        };
        if let ExprKind::Assign { target, .. } = body[tested].kind
            && body[tested].parentheses == 0
        {
            let operator = body.span(TokenId(body[target].written().last.0 + 1));
            report
                .at(
                    body.site(tested),
                    "this condition assigns, and then tests the new value",
                )
                .help("write `==` to compare")
                .fix(Fix::new("Compare with `==`", operator, "=="))
                .rests_on(Premise::OwnText);
        }
    }
}
