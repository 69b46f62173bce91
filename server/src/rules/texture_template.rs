use super::{Context, Diagnostic, Fix};
use crate::sema::TemplateProblem;
use crate::source::Span;
use crate::tables::objects::{ObjectKind, Traits};

rule!(
    "texture-template",
    Error,
    "A resource type lacks its element type, has too many template arguments, or has an element that no \
     texture format can hold.",
    "// dxc: -T ps_6_6 -E main
RWTexture2D history;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return history[uint2(uv)];
}",
    "// dxc: -T ps_6_6 -E main
RWTexture2D<float4> history;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return history[uint2(uv)];
}"
);

pub(super) fn word(
    context: &Context<'_>,
    span: Span,
    kind: &ObjectKind,
    problem: TemplateProblem,
) -> Diagnostic {
    let name = kind.name;
    let holds_texels = kind.has_texels() && !kind.is(Traits::Feedback);
    match problem {
        TemplateProblem::Missing if holds_texels => RULE
            .at(span, format!("`{name}` needs its element type"))
            .help(format!("write `{name}<float4>`"))
            .fix(Fix::new("Add `<float4>`", span.at_end(), "<float4>")),
        TemplateProblem::Missing => RULE
            .at(span, format!("`{name}` needs a template argument"))
            .help(format!("write `{name}<...>`")),
        TemplateProblem::Extra { most: 0 } => RULE
            .at(span, format!("`{name}` takes no template arguments"))
            .help("remove the `<...>`"),
        TemplateProblem::Extra { most } => RULE
            .at(
                span,
                format!(
                    "`{name}` takes at most {}",
                    super::counted(most, "template argument")
                ),
            )
            .help("only multisampled textures take a sample count after the element type"),
        TemplateProblem::NotStruct(ty) => RULE
            .at(
                span,
                format!(
                    "`{name}` holds a struct, and cannot hold {}",
                    context.ty(ty)
                ),
            )
            .help("wrap it in a struct"),
        TemplateProblem::Element(ty) => RULE
            .at(
                span,
                format!(
                    "an element of `{name}` has at most four components, and cannot be {}",
                    context.ty(ty)
                ),
            )
            .help("use a `StructuredBuffer`"),
    }
}
