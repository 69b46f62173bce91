use super::{Context, Diagnostic, listed};
use crate::sema::{Mismatch, Type};
use crate::source::Span;
use crate::tables::objects::{Extent, Traits};
use crate::tables::signature::Role;

rule!(
    "texture-coordinate",
    Error,
    "A coordinate or a derivative has the wrong size for the texture. Arrays add the layer, HLSL's `Load` \
     adds the mip level, and GLSL's shadow samplers add the depth to compare.",
    "// dxc: -T ps_6_6 -E main
Texture2DArray eyes;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return eyes.Sample(bilinear, uv);
}",
    "// dxc: -T ps_6_6 -E main
Texture2DArray eyes;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return eyes.Sample(bilinear, float3(uv, 0));
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, mismatch: &Mismatch) -> Option<Diagnostic> {
    let (position, object, name) = (mismatch.argument?, mismatch.object?, mismatch.closest.name);
    let (parameter, given) = (
        mismatch.closest.parameters.get(position)?,
        mismatch.arguments[position],
    );
    let (kind, wanted) = (object.kind, parameter.ty.numeric()?.shape.components());
    let dimensions = kind.extent(Extent::Dimensions);
    let mut parts: Vec<&str> = if kind.is(Traits::Cube) {
        vec!["a direction in x, y and z"]
    } else {
        ["x", "y", "z"][..dimensions.into()].to_vec()
    };
    parts.extend((kind.is(Traits::Array) && wanted > dimensions).then_some("the layer"));
    if wanted > kind.extent(Extent::Coordinate) {
        parts.extend(kind.is(Traits::Shadow).then_some("the depth to compare"));
        parts.extend(name.contains("Proj").then_some("the divisor"));
        parts.extend((name == "Load").then_some("the mip level"));
    }
    let noun = if mismatch.role == Role::Gradient {
        "derivatives"
    } else {
        "coordinates"
    };
    let owner = Type::Object(object).spell(context.unit.language());
    let message = format!(
        "`{owner}` takes {} {noun} here, and this is {}",
        context.ty(parameter.ty),
        context.ty(given)
    );
    Some(RULE.at(span, message).help(format!(
        "pass {} with {}",
        context.ty(parameter.ty),
        listed(parts, "and")
    )))
}
