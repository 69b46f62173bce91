use super::Diagnostic;
use crate::source::{Name, Span};

rule!(
    "control-flow",
    Error,
    "A `break`, `continue` or `case` stands outside what it belongs to, or a switch has the same label \
     twice.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    if (uv.x < 0) break;
    return 1;
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    if (uv.x < 0) return 0;
    return 1;
}"
);

pub(super) fn misplaced(span: Span, word: Name) -> Diagnostic {
    let home = match word.as_str() {
        "break" => "a loop or a switch",
        "continue" => "a loop",
        _ => "a switch",
    };
    RULE.at(span, format!("`{word}` is not inside {home}"))
}
