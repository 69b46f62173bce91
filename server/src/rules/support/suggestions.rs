//! Reports a name that is not declared, with what may have been meant.

use crate::dialect::Language;
use crate::rules::{Report, Shader};
use crate::sema::{Site, Slip, Undeclared, Wanted};
use crate::source::{Name, nearest};
use crate::tables::{builtins, numeric, objects, variables};

pub(in crate::rules) fn report_undeclared(
    shader: &Shader<'_>,
    site: Site<'_>,
    missing: &Undeclared,
    report: &mut Report,
) {
    let name = missing.name;
    let noun = noun_for(missing.wanted);
    let near = nearest_name(shader, missing);
    let diagnostic = report
        .at(site, format!("unknown {noun} `{name}`"))
        .suggest(near);
    if near.is_none()
        && let Some(help) = why_absent(shader.language(), missing)
    {
        diagnostic.help(help);
    }
    let looks_like_define = name.len() > 2 && Undeclared::looks_like_macro(name);
    if near.is_none() && looks_like_define && shader.stated().compiler.is_none() {
        diagnostic
            .help("if your build defines it, add it under `defines` in shaderlens.toml")
            .only_warn();
    }
}

/// Only a warning, since text that we cannot see might still declare it.
pub(in crate::rules) fn report_slip(site: Site<'_>, slip: &Slip, report: &mut Report) {
    report
        .at(
            site,
            format!("unknown {} `{}`", noun_for(slip.wanted), slip.name),
        )
        .suggest(Some(slip.meant.as_str()))
        .only_warn();
}

/// For a name that people expect the language to have.
fn why_absent(language: Language, missing: &Undeclared) -> Option<String> {
    let other = language.other();
    if missing.wanted == Wanted::Function && builtins::functions(other).get(missing.name).is_some()
    {
        return Some(format!(
            "{other} has it, but {language} has nothing like it: write your own"
        ));
    }
    let constant = language.description().spelling.constant;
    let is_pi = missing
        .name
        .trim_start_matches("M_")
        .eq_ignore_ascii_case("pi");
    is_pi.then(|| {
        format!(
            "{language} has no such constant: declare `{constant} float {} = 3.14159265;`",
            missing.name
        )
    })
}

fn noun_for(wanted: Wanted) -> &'static str {
    match wanted {
        Wanted::Value => "name",
        Wanted::Type => "type",
        Wanted::Function => "function",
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
        .filter(|&(_, symbol)| missing.wanted.is_met_by(symbol))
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
