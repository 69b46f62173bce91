use super::Diagnostic;
use crate::source::{Name, Span};

rule!(
    "redefinition",
    Error,
    "A name is declared twice in one scope.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float gain = 1;
    float gain = 2;
    return gain;
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float gain = 1;
    gain = 2;
    return gain;
}"
);

pub(super) fn word(span: Span, name: Name, earlier: Span) -> Diagnostic {
    RULE.at(span, format!("`{name}` is already declared in this scope"))
        .related(earlier, "first declared here")
}
