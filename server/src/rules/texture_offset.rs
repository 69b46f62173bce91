use super::{Context, Diagnostic};
use crate::sema::Mismatch;
use crate::source::Span;
use crate::tables::objects::Traits;
use crate::tables::signature::Role;
use std::ops::RangeInclusive;

rule!(
    "texture-offset",
    Error,
    "A texel offset has the wrong size, is not constant, lies outside -8 to 7, or is given to a cube.",
    "// dxc: -T ps_6_6 -E main
Texture2D albedo;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return albedo.Sample(bilinear, uv, int2(9, 0));
}",
    "// dxc: -T ps_6_6 -E main
Texture2D albedo;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return albedo.Sample(bilinear, uv, int2(7, 0));
}"
);

pub(super) fn mismatch(
    context: &Context<'_>,
    span: Span,
    mismatch: &Mismatch,
) -> Option<Diagnostic> {
    let kind = mismatch.object?.kind;
    let required = mismatch
        .closest
        .parameters
        .iter()
        .filter(|parameter| !parameter.optional)
        .count();
    let extra = mismatch.arguments.get(required).and_then(|ty| ty.numeric());
    if kind.is(Traits::Cube)
        && extra.is_some_and(|extra| extra.scalar.is_integer() && extra.shape.components() > 1)
    {
        return Some(
            RULE.at(
                span,
                format!(
                    "`{}` takes no offset: it would cross the cube's faces",
                    kind.name
                ),
            )
            .help("move the direction instead"),
        );
    }
    let position = mismatch
        .argument
        .filter(|_| mismatch.role == Role::Offset)?;
    let (wanted, given) = (
        context.ty(mismatch.closest.parameters.get(position)?.ty),
        context.ty(mismatch.arguments[position]),
    );
    Some(
        RULE.at(
            span,
            format!(
                "an offset into `{}` is {wanted}, and this is {given}",
                kind.name
            ),
        )
        .help(format!("pass {wanted}: whole texels, without the layer")),
    )
}

pub(super) fn not_constant(span: Span) -> Diagnostic {
    RULE.at(span, "a texel offset must be a constant expression")
        .help("add it to the coordinate instead, or enable `GL_EXT_texture_offset_non_const`")
}

pub(super) fn out_of_range(span: Span, value: i64, range: RangeInclusive<i64>) -> Diagnostic {
    RULE.at(
        span,
        format!(
            "a texel offset must lie from {} to {}, and this has {value}",
            range.start(),
            range.end()
        ),
    )
    .help("add it to the coordinate instead")
}
