use super::unknown_name::Lookup;
use super::{Diagnostic, unknown_type};
use crate::sema::{ScopeId, Symbol};
use crate::tables::builtins;

rule!(
    "unknown-function",
    Error,
    "A function is not declared before this call.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return mix(0, 1, uv.x);
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return lerp(0, 1, uv.x);
}"
);

pub(super) fn undeclared(lookup: &Lookup<'_, '_>) -> Diagnostic {
    let (model, language, name) = (
        lookup.context.model,
        lookup.context.unit.language(),
        lookup.name,
    );
    if let Some(Symbol::Function(id)) = model.member(ScopeId::GLOBAL, name) {
        return RULE
            .at(
                lookup.span,
                format!("`{name}` is called before it is declared"),
            )
            .help("move it up, or declare it above")
            .related(model[id].span, "declared here");
    }
    let own_functions = builtins::functions(language);
    let counterpart = builtins::functions(language.other())
        .get(name)
        .map(|builtin| builtin.counterpart)
        .filter(|own| own_functions.iter().any(|builtin| builtin.name == *own));
    if let Some(own) = counterpart
        .map(String::from)
        .or_else(|| unknown_type::translated(name, language))
    {
        return RULE
            .at(lookup.span, format!("`{name}` is {}", language.other()))
            .suggest(Some(&own));
    }
    let builtins = own_functions
        .iter()
        .map(|builtin| builtin.name)
        .chain(unknown_type::builtin_types(language));
    lookup.report(
        &RULE,
        "function",
        |symbol| matches!(symbol, Symbol::Function(_) | Symbol::Type(..)),
        builtins,
    )
}
