use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprKind, Type};
use crate::tables::modes::Modes;

pub static RULE: Rule = Rule {
    name: "dynamic-index",
    level: Level::Off,
    explanation: "A local array is indexed by a value that is not constant. Many GPUs then keep \
        the array in slow memory instead of registers. This rule is off until you give it a \
        level.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float weights[2] = { 0.25, 0.75 };
    return weights[uint(uv.x)];
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float weights[2] = { 0.25, 0.75 };
    return weights[1];
}",
    ],
    hooks: &[Hook::Body(check)],
};

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (_, expr) in body.exprs() {
        if let ExprKind::Index { base, index } = expr.kind
            && let Type::Array(_) = body[base].ty
            && !body[index].value.is_constant()
            && let Some(root) = body.root_variable(base)
            && context.model[root].mode == Modes::LOCAL
        {
            let name = context.model[root].name;
            report.at(
                body.site(index),
                format!("`{name}` is indexed dynamically, which may move it out of registers"),
            );
        }
    }
}
