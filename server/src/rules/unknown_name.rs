use super::{Context, Diagnostic, Rule};
use crate::sema::{ScopeId, StructKind, Symbol};
use crate::source::{Name, Span, nearest};
use crate::tables::variables;
use crate::tables::words::{self, WordKind};

rule!(
    "unknown-name",
    Error,
    "A name is not declared. With no compiler flags, a name in capitals that resembles no other is only a \
     warning, since the build may define it.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float3 normal = float3(uv, 1);
    return nromal.xyzz;
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float3 normal = float3(uv, 1);
    return normal.xyzz;
}"
);

/// A name that was not found, and where it was looked for.
pub(super) struct Lookup<'a, 'u> {
    pub context: &'a Context<'u>,
    pub span: Span,
    pub name: Name,
    pub scope: ScopeId,
    pub locals: &'a [Name],
}

impl Lookup<'_, '_> {
    /// Suggests the nearest of the builtins, the macros, and the user's symbols that `fits` accepts.
    pub fn report(
        &self,
        rule: &'static Rule,
        noun: &str,
        fits: fn(Symbol) -> bool,
        builtins: impl Iterator<Item = Name>,
    ) -> Diagnostic {
        let (model, unit, name) = (self.context.model, self.context.unit, self.name);
        let declared = model
            .members_of(model.enclosing(self.scope))
            .filter(|&(_, symbol)| fits(symbol))
            .map(|(name, _)| name);
        let macros = unit.preprocessor().macros.iter().map(|(name, _)| *name);
        let near = self
            .context
            .can_afford_search()
            .then(|| {
                nearest(
                    &name,
                    declared.chain(builtins).chain(macros).map(Name::as_str),
                )
            })
            .flatten();
        let diagnostic = rule
            .at(self.span, format!("unknown {noun} `{name}`"))
            .suggest(near);
        let looks_like_define =
            name.len() > 2 && !name.contains(|letter: char| letter.is_ascii_lowercase());
        match near.is_none() && looks_like_define && unit.target().stated.compiler.is_none() {
            true => diagnostic
                .help("if your build defines it, add it under `defines` in shaderlens.toml")
                .error_if(false),
            false => diagnostic,
        }
    }
}

pub(super) fn undeclared(lookup: &Lookup<'_, '_>) -> Diagnostic {
    let (context, name) = (lookup.context, lookup.name);
    if context
        .model
        .structs
        .iter()
        .any(|record| record.kind == StructKind::Block && record.name == name)
    {
        return RULE
            .at(
                lookup.span,
                format!("`{name}` names a block, not a variable"),
            )
            .help("use the block's instance name, or if it has none, the member's name alone");
    }
    let builtins = variables::table(context.unit.language())
        .iter()
        .map(|entry| entry.name);
    lookup.report(
        &RULE,
        "name",
        |symbol| matches!(symbol, Symbol::Variable(_)),
        lookup.locals.iter().copied().chain(builtins),
    )
}

pub(super) fn layout(context: &Context<'_>, span: Span, name: Name) -> Diagnostic {
    let known = words::table(context.unit.language())
        .iter()
        .filter(|word| word.is(WordKind::LAYOUTS));
    RULE.at(span, format!("unknown layout qualifier `{name}`"))
        .suggest(nearest(&name, known.map(|word| word.name.as_str())))
}
