use super::{Context, Diagnostic, listed};
use crate::sema::Type;
use crate::source::{Name, Span, nearest};
use crate::tables::builtins;

rule!(
    "unknown-member",
    Error,
    "A struct, block or object has no member of this name.",
    "// dxc: -T ps_6_6 -E main
struct Light { float3 color; };
ConstantBuffer<Light> light;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return light.colour.xyzz;
}",
    "// dxc: -T ps_6_6 -E main
struct Light { float3 color; };
ConstantBuffer<Light> light;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return light.color.xyzz;
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, owner: Type, name: Name) -> Diagnostic {
    const MOST_NAMES: usize = 8;
    let model = context.model;
    let mut members: Vec<&str> = match owner {
        Type::Struct(id, _) if context.can_afford_search() => model
            .members_of([model[id].scope])
            .map(|(name, _)| name.as_str())
            .collect(),
        Type::Object(object) if !context.is_glsl() => builtins::operations_on(object.kind)
            .map(|method| method.name.as_str())
            .collect(),
        _ => Vec::new(),
    };
    members.sort_unstable();
    let diagnostic = RULE.at(
        span,
        format!("{} has no member `{name}`", context.ty(owner)),
    );
    match nearest(&name, members.iter().copied()) {
        None if matches!(owner, Type::Array(_)) => diagnostic.help("index the array first"),
        None if (1..=MOST_NAMES).contains(&members.len()) => diagnostic.help(format!(
            "it has {}",
            listed(members.iter().map(|name| format!("`{name}`")), "and")
        )),
        near => diagnostic.suggest(near),
    }
}
