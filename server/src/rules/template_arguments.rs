use super::{Diagnostic, counted};
use crate::source::{Name, Span};

rule!(
    "template-arguments",
    Error,
    "A template is given more arguments than it has parameters.",
    "// dxc: -T ps_6_6 -E main
template <typename T> struct Box { T value; };
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    Box<float, 2> box = { uv.x };
    return box.value;
}",
    "// dxc: -T ps_6_6 -E main
template <typename T> struct Box { T value; };
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    Box<float> box = { uv.x };
    return box.value;
}"
);

pub(super) fn word(span: Span, name: Name, most: usize, given: usize) -> Diagnostic {
    RULE.at(
        span,
        format!(
            "`{name}` takes {}, and this gives {given}",
            counted(most, "template argument")
        ),
    )
}
