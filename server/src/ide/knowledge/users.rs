//! Which builtins need a capability, or come with an extension.

use super::functions::{BoundRow, lowerings, overloads};
use super::phrases::labelled;
use crate::dialect::{Capabilities, Dialect, Gate, LATEST_SPIRV, Language, Version};
use crate::rules::listed;
use crate::source::Name;
use crate::tables::builtins::{self, Builtin};
use crate::tables::numeric::SCALARS;
use crate::tables::{objects, semantics, variables, words};

const MOST_NAMES: usize = 12;

/// Any of the tables' rows, with the name that it stands under.
struct Entry {
    name: &'static str,
    gate: &'static Gate,
    capabilities: Vec<&'static str>,
}

fn in_any_version(capabilities: Capabilities) -> Vec<&'static str> {
    capabilities
        .at(Version(1, 0))
        .chain(capabilities.at(LATEST_SPIRV))
        .collect()
}

fn entries(language: Language) -> Vec<Entry> {
    let dialect = Dialect::unstated(language);
    let entry = |name: Name, gate: &'static Gate, column: Capabilities| Entry {
        name: name.as_str(),
        gate,
        capabilities: in_any_version(column),
    };
    let mut all: Vec<Entry> = Vec::new();
    for kind in objects::all(language) {
        all.push(entry(kind.name, &kind.gate, kind.capabilities));
    }
    let methods = builtins::methods()
        .iter()
        .filter(|method| method.language == language);
    for builtin in builtins::functions(language).iter().chain(methods) {
        all.extend(of_builtin(builtin, &dialect));
    }
    for variable in variables::table(language).iter() {
        all.extend(
            variable
                .rows()
                .iter()
                .map(|row| entry(variable.name, &row.gate, row.capabilities)),
        );
    }
    for semantic in semantics::table()
        .iter()
        .filter(|semantic| semantic.language == language)
    {
        all.extend(
            semantic
                .rows()
                .iter()
                .map(|row| entry(semantic.name, &row.gate, row.capabilities)),
        );
    }
    for word in words::table(language).iter() {
        all.extend(
            word.rows()
                .iter()
                .map(|row| entry(word.name, &row.gate, row.capabilities)),
        );
    }
    all
}

/// A row needs what its instructions do, and what its type does if it takes only that one.
fn of_builtin(builtin: &'static Builtin, dialect: &Dialect) -> Vec<Entry> {
    let of_row = |row: BoundRow| {
        let lowered = lowerings(&row, dialect, true).into_iter();
        let mut capabilities: Vec<&str> = lowered
            .flat_map(|(_, lowering)| lowering.capabilities)
            .collect();
        capabilities.extend(in_any_version(row.signature.capabilities));
        if let ([_], Some(constraint)) = (builtin.rows(), &row.signature.constraints[0])
            && let [scalar] = constraint.scalars[..]
        {
            capabilities.push(scalar.row().capability);
        }
        Entry {
            name: builtin.name.as_str(),
            gate: &row.signature.gate,
            capabilities,
        }
    };
    overloads(builtin, None).into_iter().map(of_row).collect()
}

fn some_of(mut names: Vec<&str>) -> String {
    names.dedup();
    let more = names.len().saturating_sub(MOST_NAMES);
    let shown = names
        .iter()
        .take(MOST_NAMES)
        .map(|name| format!("`{name}`"));
    listed(
        shown.chain((more > 0).then(|| format!("{more} more"))),
        "and",
    )
}

/// What needs any of these capabilities.
pub fn needed_by(capabilities: &[&str], language: Language) -> Option<String> {
    let scalars = SCALARS
        .iter()
        .filter(|row| row.exists_in(language) && capabilities.contains(&row.capability));
    let needing = entries(language).into_iter().filter(|entry| {
        entry
            .capabilities
            .iter()
            .any(|name| capabilities.contains(name))
    });
    let names = scalars
        .map(|row| row.name(language))
        .chain(needing.map(|entry| entry.name));
    labelled(
        &format!("In {language} it is needed by"),
        some_of(names.collect()),
    )
}

pub fn brought_by(extension: Name, language: Language) -> Option<String> {
    let brought = entries(language)
        .into_iter()
        .filter(|entry| entry.gate.extensions.contains(&extension));
    labelled(
        "It brings",
        some_of(brought.map(|entry| entry.name).collect()),
    )
}
