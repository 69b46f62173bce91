use super::{Context, Diagnostic};
use crate::preprocess::Macro;
use crate::source::Span;

rule!(
    "macro-redefinition",
    Warning,
    "A macro is defined again with another body. DXC takes the new one, and glslang refuses.",
    "// dxc: -T ps_6_6 -E main
#define GAIN 1
#define GAIN 2
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return GAIN;
}",
    "// dxc: -T ps_6_6 -E main
#define GAIN 1
#undef GAIN
#define GAIN 2
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return GAIN;
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, earlier: &Macro) -> Diagnostic {
    let diagnostic = RULE.at(
        span,
        format!("`{}` is already defined as something else", earlier.name),
    );
    diagnostic
        .help("`#undef` it first")
        .related(earlier.span, "first defined here")
        .error_if(context.is_glsl() && context.unit.is_whole())
}
