use crate::rules::fixes::{Binding, Code};
use crate::rules::{Context, Fix, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprKind};
use crate::tables::numeric::Numeric;

pub static RULE: Rule = Rule {
    name: "truncation",
    level: Level::Warning,
    explanation: "HLSL silently drops the components that do not fit. Say which ones you mean \
        with a swizzle or a cast.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
uniform float4 tint;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float3 color = tint;
    return float4(color, 1);
}",
        "// dxc: -T ps_6_6 -E main
uniform float4 tint;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float3 color = tint.xyz;
    return float4(color, 1);
}",
    ],
    hooks: &[Hook::Body(check)],
};

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (id, expr) in body.exprs() {
        let ExprKind::Convert(operand) = expr.kind else {
            continue;
        };
        let (Some(from), Some(to)) = (body[operand].ty.numeric(), expr.ty.numeric()) else {
            continue;
        };
        if from.shape.components() <= to.shape.components() {
            continue;
        }
        let site = body.site(id);
        let kept = from.scalar.with(to.shape);
        let value = Code::of(body, id, context.text(site.span()));
        let explicit = explicit_form(context, &value, from, kept);
        report
            .at(
                site,
                format!("{} is cut down to {}", context.ty(from), context.ty(kept)),
            )
            .help("if that is meant, say so with a swizzle or a cast")
            .fix(Fix::new("Make the truncation explicit", site.span(), explicit).safe());
    }
}

fn explicit_form(context: &Context<'_>, value: &Code, from: Numeric, kept: Numeric) -> String {
    let value = value.at(Binding::Primary);
    let letters = context.dialect.spelling().swizzle_sets[0];
    let has_swizzles =
        !from.shape.is_matrix() && usize::from(from.shape.components()) <= letters.len();
    if !has_swizzles || kept.shape.is_matrix() {
        return format!("({}){value}", context.spell(kept));
    }
    format!("{value}.{}", &letters[..kept.shape.components().into()])
}
