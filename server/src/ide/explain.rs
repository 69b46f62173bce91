//! `shaderlens explain`: everything that has a name.

use super::doc::Doc;
use super::knowledge::{self, ticked};
use crate::dialect::{Dialect, Feature, Language};
use crate::rules;
use crate::source::{Name, nearest_few};
use crate::tables::modes::{MODES, Modes};
use crate::tables::spirv::{self, Kind};
use crate::tables::{builtins, extensions, numeric, objects, semantics, variables, words};

const MOST_SUGGESTIONS: usize = 4;
/// The kinds of SPIR-V's names that can be asked for by number.
const NUMBERED: [Kind; 3] = [Kind::Capability, Kind::Opcode, Kind::ExtendedInstruction];

/// The text, or for an unknown name a message with near ones.
pub fn explain(name: &str) -> Result<String, String> {
    let mut docs: Vec<Doc> = Vec::new();
    for language in Language::BOTH {
        for doc in in_language(Name::new(name), language) {
            docs.push(Doc::default().text(format!("In {language}:")).then(doc));
        }
    }
    docs.extend(in_spirv(name));
    docs.extend(modes(name));
    docs.extend(rules::named(name).map(knowledge::rule));
    if docs.is_empty() {
        return Err(unknown(name));
    }
    let entries: Vec<String> = docs.iter().map(|doc| doc.plain() + "\n").collect();
    Ok(entries.join("\n---\n\n"))
}

fn in_language(name: Name, language: Language) -> Vec<Doc> {
    let dialect = Dialect::unstated(language);
    let heading = || Doc::code(language, name.as_str());
    let mut docs = Vec::new();
    if let Some(named) = numeric::named(language, name) {
        docs.push(heading().then(knowledge::numeric(named.numeric, language)));
    }
    if let Some(kind) = objects::named(language, name) {
        docs.push(heading().then(knowledge::object(kind, &dialect)));
    }
    if let Some(function) = builtins::functions(language).get(name) {
        docs.push(knowledge::whole_builtin(function, &dialect));
    }
    if dialect.allows(Feature::Methods)
        && let Some(method) = builtins::methods().get(name)
    {
        docs.push(knowledge::whole_builtin(method, &dialect));
    }
    if let Some(variable) = variables::table(language).get(name) {
        let row = variables::row_for(variable, &dialect, false);
        docs.push(knowledge::variable(variable, row, &dialect));
    }
    if dialect.allows(Feature::Semantics)
        && let Some(semantic) = semantics::find(&name)
    {
        docs.push(knowledge::semantic(semantic, None, &dialect));
    }
    if let Some(word) = words::table(language).get(name) {
        docs.push(knowledge::word(word));
    }
    if dialect.allows(Feature::VersionDirective)
        && let Some(extension) = extensions::table().get(name)
    {
        docs.push(knowledge::extension(extension));
    }
    docs
}

fn in_spirv(name: &str) -> Vec<Doc> {
    let mut found: Vec<spirv::SpirvName> = spirv::named(name).collect();
    if let Ok(number) = name.parse() {
        found.extend(
            NUMBERED
                .iter()
                .filter_map(|&kind| spirv::numbered(kind, number)),
        );
    }
    found.iter().map(knowledge::spirv_name).collect()
}

fn modes(name: &str) -> Vec<Doc> {
    // Settings take `all` for every mode, but here it is the builtin function.
    if name == "all" {
        return Vec::new();
    }
    let Some(modes) = Modes::named(name) else {
        return Vec::new();
    };
    let rows = MODES.iter().filter(|row| modes.contains(row.mode));
    rows.map(knowledge::mode).collect()
}

fn unknown(name: &str) -> String {
    let near = nearest_few(name, all_names(), MOST_SUGGESTIONS);
    if near.is_empty() {
        return format!("nothing is called `{name}`");
    }
    format!(
        "nothing is called `{name}`: did you mean {}?",
        ticked(near, "or")
    )
}

fn all_names() -> Vec<&'static str> {
    let mut names: Vec<Name> = Vec::new();
    for language in Language::BOTH {
        names.extend(builtins::functions(language).iter().map(|entry| entry.name));
        names.extend(builtins::methods().iter().map(|entry| entry.name));
        names.extend(numeric::names(language).keys());
        names.extend(objects::all(language).iter().map(|kind| kind.name));
        names.extend(variables::table(language).iter().map(|entry| entry.name));
        names.extend(words::table(language).iter().map(|entry| entry.name));
    }
    names.extend(semantics::table().iter().map(|entry| entry.name));
    names.extend(extensions::table().iter().map(|entry| entry.name));

    let mut names: Vec<&str> = names.into_iter().map(Name::as_str).collect();
    names.extend(spirv::all().iter().map(|known| known.name));
    names.extend(rules::all().iter().map(|rule| rule.name));
    names.extend(MODES.iter().flat_map(|row| [row.name, row.nir]));
    names
}
