use super::{Context, Diagnostic};
use crate::source::Span;
use crate::sema::ReturnProblem;

rule!(
    "return-value",
    Error,
    "A function that has a result returns none, or a `void` function returns one.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    uv.x + 1;
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return uv.x + 1;
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, problem: ReturnProblem) -> Diagnostic {
    RULE.at(span, match problem {
        ReturnProblem::MissingValue(ty) => format!("the function must return {}", context.ty(ty)),
        ReturnProblem::UnwantedValue => "a `void` function cannot return a value".into(),
        ReturnProblem::NoReturn(ty) => format!("the function never returns its {}", context.ty(ty)),
    })
}
