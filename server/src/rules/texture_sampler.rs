use super::{Context, Diagnostic};
use crate::sema::{Mismatch, Type};
use crate::source::Span;
use crate::tables::objects::Traits;

rule!(
    "texture-sampler",
    Error,
    "The `Cmp` methods need a `SamplerComparisonState`, and the others a plain `SamplerState`.",
    "// dxc: -T ps_6_6 -E main
Texture2D<float> shadow;
SamplerState closer;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return shadow.SampleCmp(closer, uv, 0.5);
}",
    "// dxc: -T ps_6_6 -E main
Texture2D<float> shadow;
SamplerComparisonState closer;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return shadow.SampleCmp(closer, uv, 0.5);
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, mismatch: &Mismatch) -> Option<Diagnostic> {
    let (position, name) = (mismatch.argument?, mismatch.closest.name);
    let (wanted, given) = (
        mismatch.closest.parameters.get(position)?.ty,
        mismatch.arguments[position],
    );
    let compares = |ty: Type| {
        ty.as_object()
            .filter(|object| object.kind.is(Traits::Sampler))
            .map(|object| object.kind.is(Traits::Shadow))
    };
    let (does, other) = if compares(given).and(compares(wanted))? {
        ("compares depths", "`Sample`")
    } else {
        ("does not compare", "`SampleCmp`")
    };
    let message = format!(
        "`{name}` {does}, so it needs {}, and this is {}",
        context.ty(wanted),
        context.ty(given)
    );
    Some(RULE.at(span, message).help(format!(
        "declare the sampler as {}, or call {other} or one of its kin",
        context.ty(wanted)
    )))
}
