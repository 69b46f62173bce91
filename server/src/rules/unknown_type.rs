use super::Diagnostic;
use super::unknown_name::Lookup;
use crate::dialect::Language;
use crate::sema::Symbol;
use crate::source::Name;
use crate::tables::{numeric, objects};

rule!(
    "unknown-type",
    Error,
    "A type is not declared.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    vec4 color = uv.xyxy;
    return color;
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 color = uv.xyxy;
    return color;
}"
);

pub(super) fn builtin_types(language: Language) -> impl Iterator<Item = Name> {
    numeric::names(language)
        .keys()
        .copied()
        .chain(objects::all(language).iter().map(|kind| kind.name))
}

/// This language's name for a type of the other.
pub(super) fn translated(name: Name, language: Language) -> Option<String> {
    let object = || {
        objects::named(language.other(), name)
            .map(|kind| kind.head.counterpart.to_owned())
            .filter(|name| !name.is_empty())
    };
    numeric::named(language.other(), name)
        .map(|named| named.numeric.spell(language))
        .or_else(object)
        .filter(|own| name != own.as_str())
}

pub(super) fn undeclared(lookup: &Lookup<'_, '_>) -> Diagnostic {
    let language = lookup.context.unit.language();
    match translated(lookup.name, language) {
        Some(own) => RULE
            .at(
                lookup.span,
                format!("`{}` is {}", lookup.name, language.other()),
            )
            .suggest(Some(&own)),
        None => lookup.report(
            &RULE,
            "type",
            |symbol| matches!(symbol, Symbol::Type(..) | Symbol::Template(_)),
            builtin_types(language),
        ),
    }
}
