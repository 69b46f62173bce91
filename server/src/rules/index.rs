use super::{Context, Diagnostic};
use crate::sema::IndexProblem;
use crate::source::Span;

rule!(
    "index",
    Error,
    "Something that has no elements is indexed, an index is no integer, or a constant index is out of \
     range.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return uv[2];
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return uv[1];
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, problem: IndexProblem) -> Diagnostic {
    match problem {
        IndexProblem::NotIndexable(ty) => {
            RULE.at(span, format!("{} cannot be indexed", context.ty(ty)))
        }
        IndexProblem::Type(ty) => RULE.at(
            span,
            format!(
                "an index must be a single integer, and this is {}",
                context.ty(ty)
            ),
        ),
        IndexProblem::Range { index, of, length } => RULE
            .at(span, format!("{} has no element {index}", context.ty(of)))
            .help(format!(
                "the indices run from 0 to {}",
                length.saturating_sub(1)
            )),
    }
}
