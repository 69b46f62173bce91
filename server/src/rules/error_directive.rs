use super::{Context, Diagnostic};
use crate::source::Span;

rule!(
    "error-directive",
    Error,
    "An `#error` or `#warning` is active. With no compiler flags it is only a warning, since the build \
     may define what it asks for.",
    "// dxc: -T ps_6_6 -E main
#ifndef QUALITY
#error QUALITY is not set
#endif
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return 1;
}",
    "// dxc: -T ps_6_6 -E main
#define QUALITY 2
#ifndef QUALITY
#error QUALITY is not set
#endif
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return 1;
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, text: &str, is_error: bool) -> Diagnostic {
    let has_flags = context.unit.target().stated.compiler.is_some();
    let diagnostic = RULE
        .at(
            span,
            format!("#{} {text}", if is_error { "error" } else { "warning" }),
        )
        .error_if(is_error && has_flags);
    if is_error && !has_flags {
        diagnostic
            .help("if your build defines macros, list them under `defines` in shaderlens.toml")
    } else {
        diagnostic
    }
}
