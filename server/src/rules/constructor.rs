use super::{Context, Diagnostic, counted};
use crate::sema::Type;
use crate::source::Span;

rule!(
    "constructor",
    Error,
    "A constructor or initializer list has too few or too many components for its type.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return float4(uv, 1);
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return float4(uv, 0, 1);
}"
);

pub(super) fn components(
    context: &Context<'_>,
    span: Span,
    ty: Type,
    [wanted, given]: [usize; 2],
    counts_items: bool,
) -> Diagnostic {
    let noun = if counts_items { "value" } else { "component" };
    let diagnostic = RULE.at(
        span,
        format!(
            "{} needs {}, and this gives {given}",
            context.ty(ty),
            counted(wanted, noun)
        ),
    );
    match given {
        1 if !context.is_glsl() => diagnostic.help(format!(
            "to repeat one value, cast it: `({})x`",
            ty.spell(context.unit.language())
        )),
        _ if given < wanted => diagnostic.help(format!("add {}", counted(wanted - given, noun))),
        _ => diagnostic.help(format!("remove {}", counted(given - wanted, noun))),
    }
}

pub(super) fn argument(context: &Context<'_>, span: Span, ty: Type, argument: Type) -> Diagnostic {
    RULE.at(
        span,
        format!(
            "{} cannot be made from {}",
            context.ty(ty),
            context.ty(argument)
        ),
    )
}
