use super::{Context, Diagnostic};
use crate::sema::ReturnProblem;
use crate::source::Span;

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
    let message = match problem {
        ReturnProblem::FallsOff(ty) => {
            format!("some paths end here without returning {}", context.ty(ty))
        }
        ReturnProblem::MissingValue(ty) => format!("the function must return {}", context.ty(ty)),
        ReturnProblem::UnwantedValue => "a `void` function cannot return a value".into(),
        ReturnProblem::NoReturn(ty) => format!("the function never returns its {}", context.ty(ty)),
    };
    // FXC only minds in the functions that it keeps.
    RULE.at(span, message).error_if(
        !matches!(problem, ReturnProblem::FallsOff(_)) || context.unit.target().is_shader_model_6(),
    )
}
