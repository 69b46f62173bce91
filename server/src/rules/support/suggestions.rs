//! Reports a name that is not declared, with what may have been meant.

use crate::dialect::Language;
use crate::rules::{Report, Shader};
use crate::sema::{Site, Symbol, Undeclared, Wanted};
use crate::source::{Name, nearest};
use crate::tables::{builtins, numeric, objects, variables};

pub(in crate::rules) fn report_undeclared(
    shader: &Shader<'_>,
    site: Site<'_>,
    missing: &Undeclared,
    report: &mut Report,
) {
    let name = missing.name;
    let noun = match missing.wanted {
        Wanted::Value => "name",
        Wanted::Type => "type",
        Wanted::Function => "function",
    };
    let near = nearest_name(shader, missing);
    let diagnostic = report
        .at(site, format!("unknown {noun} `{name}`"))
        .suggest(near);
    let looks_like_define = name.len() > 2 && Undeclared::looks_like_macro(name);
    if near.is_none() && looks_like_define && shader.stated().compiler.is_none() {
        diagnostic
            .help("if your build defines it, add it under `defines` in shaderlens.toml")
            .only_warn();
    }
}

fn nearest_name(shader: &Shader<'_>, missing: &Undeclared) -> Option<&'static str> {
    if !shader.can_afford_search() {
        return None;
    }
    let visible = shader
        .model
        .members_of(shader.model.enclosing(missing.scope));
    let declared = visible
        .filter(|&(_, symbol)| suits(symbol, missing.wanted))
        .map(|(name, _)| name);
    let macros = shader
        .unit
        .preprocessor()
        .macros
        .iter()
        .map(|(name, _)| *name);
    let others = locals_and_builtins(shader.language(), missing);
    nearest(
        &missing.name,
        declared.chain(others).chain(macros).map(Name::as_str),
    )
}

fn suits(symbol: Symbol, wanted: Wanted) -> bool {
    match wanted {
        Wanted::Value => matches!(symbol, Symbol::Variable(_)),
        Wanted::Type => matches!(symbol, Symbol::Type(..) | Symbol::Template(_)),
        Wanted::Function => matches!(symbol, Symbol::Function(_) | Symbol::Type(..)),
    }
}

fn locals_and_builtins(language: Language, missing: &Undeclared) -> Vec<Name> {
    let mut names: Vec<Name> = Vec::new();
    if missing.wanted == Wanted::Value {
        names.extend(&missing.locals);
        names.extend(variables::table(language).iter().map(|entry| entry.name));
        return names;
    }
    names.extend(numeric::names(language).keys());
    names.extend(objects::all(language).iter().map(|kind| kind.name));
    if missing.wanted == Wanted::Function {
        names.extend(
            builtins::functions(language)
                .iter()
                .map(|builtin| builtin.name),
        );
    }
    names
}
