use super::edits::tight;
use super::{Context, Diagnostic, Fix};
use crate::sema::SWIZZLE_SETS;
use crate::source::Span;
use crate::tables::numeric::Numeric;

rule!(
    "truncation",
    Warning,
    "HLSL silently drops the components that do not fit. Say which ones you mean with a swizzle or a \
     cast.",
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
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, from: Numeric, to: Numeric) -> Diagnostic {
    let (kept, value) = (from.scalar.with(to.shape), tight(context.unit, span));
    let explicit = match SWIZZLE_SETS[0]
        .get(..to.shape.components().into())
        .filter(|_| !from.shape.is_matrix() && !to.shape.is_matrix())
    {
        Some(letters) => format!("{value}.{letters}"),
        None => format!("({}){value}", kept.spell(context.unit.language())),
    };
    let diagnostic = RULE.at(
        span,
        format!("{} is cut down to {}", context.ty(from), context.ty(kept)),
    );
    diagnostic
        .help("if that is meant, say so with a swizzle or a cast")
        .fix(Fix::new("Make the truncation explicit", span, explicit).safe())
}
