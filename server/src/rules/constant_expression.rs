use super::{Context, Diagnostic};
use crate::sema::ConstantNeed;
use crate::source::Span;

rule!(
    "constant-expression",
    Error,
    "The compiler must know this value: an array size, a case label, a layout value, some builtin \
     arguments and some GLSL initializers.",
    "// dxc: -T ps_6_6 -E main
uniform int taps;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float weights[taps];
    weights[0] = uv.x;
    return weights[0];
}",
    "// dxc: -T ps_6_6 -E main
static const int taps = 4;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float weights[taps];
    weights[0] = uv.x;
    return weights[0];
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, need: ConstantNeed) -> Diagnostic {
    let what = match need {
        ConstantNeed::ArraySize => "an array's size".into(),
        ConstantNeed::Case => "a case label".into(),
        ConstantNeed::Initializer => "this initializer".into(),
        ConstantNeed::Layout => "a layout value".into(),
        ConstantNeed::Offset => "an offset".into(),
        ConstantNeed::Argument(name) => format!("the argument `{name}`"),
    };
    let help = match need {
        ConstantNeed::Initializer => "drop `const`, or assign the value inside a function",
        _ if context.is_glsl() => "build it from literals and `const` variables",
        _ => "build it from literals and `static const` variables",
    };
    RULE.at(span, format!("{what} must be a constant expression"))
        .help(help)
}
