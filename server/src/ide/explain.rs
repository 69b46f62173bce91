//! `shaderlens explain`: everything that has a name.

use super::doc::Doc;
use super::knowledge;
use crate::dialect::{Dialect, LATEST_SPIRV, Language};
use crate::rules::{self, listed};
use crate::source::{Name, nearest_few};
use crate::tables::modes::{MODES, Modes};
use crate::tables::spirv::{self, Kind};
use crate::tables::{builtins, extensions, numeric, objects, semantics, variables, words};

fn in_language(name: Name, language: Language) -> Vec<Doc> {
    let dialect = Dialect::unstated(language);
    let headed = |doc: Doc| Doc::code(language, name.as_str()).then(doc);
    let method = builtins::methods()
        .get(name)
        .filter(|_| language == Language::Hlsl);
    let variable = variables::table(language).get(name).map(|entry| {
        knowledge::variable(
            entry,
            variables::row_for(entry, &dialect, false),
            LATEST_SPIRV,
        )
    });
    let found = [
        numeric::named(language, name)
            .map(|named| headed(knowledge::numeric(named.numeric, language))),
        objects::named(language, name).map(|kind| headed(knowledge::object(kind))),
        builtins::functions(language)
            .get(name)
            .map(|builtin| knowledge::builtin(builtin, None, &dialect)),
        method.map(|method| knowledge::builtin(method, None, &dialect)),
        variable,
        semantics::find(&name)
            .filter(|_| language == Language::Hlsl)
            .map(|semantic| knowledge::semantic(semantic, None)),
        words::table(language).get(name).map(knowledge::word),
        extensions::table()
            .get(name)
            .filter(|_| language == Language::Glsl)
            .map(knowledge::extension),
    ];
    found
        .into_iter()
        .flatten()
        .map(|doc| Doc::default().text(format!("In {language}:")).then(doc))
        .collect()
}

fn all_names() -> Vec<&'static str> {
    let of_language = |language: Language| {
        let functions = builtins::functions(language)
            .iter()
            .chain(builtins::methods().iter())
            .map(|entry| entry.name);
        let types = numeric::names(language)
            .keys()
            .copied()
            .chain(objects::all(language).iter().map(|kind| kind.name));
        functions
            .chain(types)
            .chain(variables::table(language).iter().map(|entry| entry.name))
            .chain(words::table(language).iter().map(|entry| entry.name))
    };
    let named = Language::BOTH
        .into_iter()
        .flat_map(of_language)
        .chain(semantics::table().iter().map(|entry| entry.name))
        .chain(extensions::table().iter().map(|entry| entry.name));
    let others = spirv::all()
        .iter()
        .map(|known| known.name)
        .chain(rules::all().iter().map(|rule| rule.name))
        .chain(MODES.iter().flat_map(|row| [row.name, row.nir]));
    named.map(Name::as_str).chain(others).collect()
}

/// The text, or for an unknown name a message with near ones.
pub fn explain(name: &str) -> Result<String, String> {
    let mut docs: Vec<Doc> = Language::BOTH
        .into_iter()
        .flat_map(|language| in_language(Name::new(name), language))
        .collect();
    let by_number = [Kind::Capability, Kind::Opcode, Kind::ExtendedInstruction]
        .into_iter()
        .filter_map(|kind| spirv::numbered(kind, name.parse().ok()?));
    docs.extend(
        spirv::named(name)
            .chain(by_number)
            .map(|known| knowledge::spirv_name(&known)),
    );
    docs.extend(
        MODES
            .iter()
            .filter(|row| {
                Modes::named(name).is_some_and(|modes| modes.contains(row.mode) && name != "all")
            })
            .map(knowledge::mode),
    );
    docs.extend(rules::named(name).map(knowledge::rule));
    if docs.is_empty() {
        let near = listed(
            nearest_few(name, all_names(), 4)
                .iter()
                .map(|near| format!("`{near}`")),
            "or",
        );
        return Err(format!(
            "nothing is called `{name}`{}",
            if near.is_empty() {
                String::new()
            } else {
                format!(": did you mean {near}?")
            }
        ));
    }
    Ok(docs
        .iter()
        .map(|doc| doc.render(false) + "\n")
        .collect::<Vec<String>>()
        .join("\n---\n\n"))
}
