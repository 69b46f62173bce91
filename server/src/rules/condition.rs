use super::{Context, Diagnostic};
use crate::preprocess::Kind;
use crate::sema::Type;
use crate::source::Span;

rule!(
    "condition",
    Error,
    "A condition must be one value. GLSL also wants it to be a `bool`, and HLSL 2021 has `and`, `or` and \
     `select` for vectors.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    if (uv > 0.5) return 1;
    return 0;
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    if (all(uv > 0.5)) return 1;
    return 0;
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, ty: Type) -> Diagnostic {
    let diagnostic = RULE.at(
        span,
        format!(
            "a condition must be a single {}, and this is {}",
            if context.is_glsl() { "`bool`" } else { "value" },
            context.ty(ty)
        ),
    );
    match ty.numeric().map(|numeric| numeric.shape.components()) {
        Some(1) => diagnostic.help("compare it with something, as in `x != 0`"),
        Some(_) => diagnostic.help("reduce it with `any(...)` or `all(...)`"),
        None => diagnostic,
    }
}

pub(super) fn short_circuit(
    context: &Context<'_>,
    span: Span,
    operator: Kind,
    ty: Type,
) -> Diagnostic {
    let (written, instead) = match operator {
        Kind::And => ("&&", "and(a, b)"),
        Kind::Or => ("||", "or(a, b)"),
        _ => ("?:", "select(condition, a, b)"),
    };
    RULE.at(
        span,
        format!(
            "in HLSL 2021 `{written}` takes a scalar condition, and this is {}",
            context.ty(ty)
        ),
    )
    .help(format!("write `{instead}`, or compile with `-HV 2018`"))
}
