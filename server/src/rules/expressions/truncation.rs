use crate::rules::support::edits::tight;
use crate::rules::{Context, Fix, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprKind};
use crate::source::Span;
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
        let explicit = explicit_form(context, site.span(), from, kept);
        report
            .at(
                site,
                format!("{} is cut down to {}", context.ty(from), context.ty(kept)),
            )
            .help("if that is meant, say so with a swizzle or a cast")
            .fix(Fix::new("Make the truncation explicit", site.span(), explicit).safe());
    }
}

fn explicit_form(context: &Context<'_>, span: Span, from: Numeric, kept: Numeric) -> String {
    let value = tight(context.file(span.file), span);
    let letters = context.dialect.spelling().swizzle_sets[0].get(..kept.shape.components().into());
    match letters {
        Some(letters) if !from.shape.is_matrix() && !kept.shape.is_matrix() => {
            format!("{value}.{letters}")
        }
        _ => format!("({}){value}", context.spell(kept)),
    }
}
