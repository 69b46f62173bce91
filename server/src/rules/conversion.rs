use super::{Context, Diagnostic};
use crate::sema::{ConversionPlace, Type};
use crate::source::Span;

rule!(
    "conversion",
    Error,
    "A value cannot become the type that is needed. HLSL never widens a vector. GLSL never changes a \
     size, and GLSL ES does not even turn `int` into `float`.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 color = uv;
    return color;
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 color = float4(uv, 0, 1);
    return color;
}"
);

pub(super) fn word(
    context: &Context<'_>,
    span: Span,
    from: Type,
    to: Type,
    place: ConversionPlace,
) -> Diagnostic {
    let (given, wanted) = (context.ty(from), context.ty(to));
    let message = match place {
        ConversionPlace::Assignment => format!("expected {wanted}, and this is {given}"),
        ConversionPlace::Return => format!("the function returns {wanted}, and this is {given}"),
        ConversionPlace::Cast => format!("{given} cannot be cast to {wanted}"),
        ConversionPlace::Branches => format!("the two sides of `?:` are {wanted} and {given}"),
    };
    Diagnostic {
        help: way_out(context, from, to),
        ..RULE.at(span, message)
    }
}

pub(super) fn way_out(context: &Context<'_>, from: Type, to: Type) -> Option<String> {
    let name = to.spell(context.unit.language());
    if !context.is_glsl()
        && from
            .numeric()
            .is_some_and(|from| from.shape.components() == 1)
        && to.as_struct().is_some()
    {
        return Some(format!("to fill every field, cast it: `({name})0`"));
    }
    let (have, want) = (
        from.numeric()?.shape.components(),
        to.numeric()?.shape.components(),
    );
    Some(match have < want && have > 1 {
        true => format!(
            "supply the missing {} with `{name}(...)`",
            if want - have == 1 {
                "component"
            } else {
                "components"
            }
        ),
        false => format!("convert it with `{name}(...)`"),
    })
}
