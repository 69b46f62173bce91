//! How a configuration differs from the active one.

use std::collections::BTreeMap;

use crate::dialect::Target;
use crate::rules::listed;
use crate::source::Name;

const MOST_CLAUSES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Configuration {
    pub changes: Vec<Change>,
    /// See `Prologue::forced`.
    pub(super) forced: Vec<(u32, bool)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub name: Name,
    pub value: Definition,
    /// It holds whatever the shader defines, which no flag could bring about.
    pub is_pinned: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Definition {
    Undefined,
    Text(String),
    /// It takes arguments, and gives this for any.
    Result(i64),
    /// Code uses the macro, and nothing says what it should be.
    Unknown,
}

impl Change {
    pub fn by_flag(name: Name, value: Definition) -> Change {
        Change {
            name,
            value,
            is_pinned: false,
        }
    }

    fn flag(&self) -> String {
        match &self.value {
            Definition::Undefined => format!("-U{}", self.name),
            Definition::Text(text) => format!("-D{}={text}", self.name),
            Definition::Result(number) => format!("-D{}(...)={number}", self.name),
            Definition::Unknown => format!("-D{}", self.name),
        }
    }

    fn clause(&self) -> String {
        match &self.value {
            Definition::Undefined => format!("{} is not defined", self.name),
            Definition::Text(text) if !text.is_empty() => format!("{} is {text}", self.name),
            Definition::Result(number) => format!("{}(...) is {number}", self.name),
            Definition::Text(_) | Definition::Unknown => format!("{} is defined", self.name),
        }
    }
}

impl Configuration {
    pub fn of(changes: Vec<Change>) -> Configuration {
        Configuration {
            changes,
            forced: Vec::new(),
        }
    }

    /// As far as their macros go.
    pub(super) fn between(active: &Target, other: &Target) -> Configuration {
        let before = defined_by(active);
        let after = defined_by(other);
        let gone = before.keys().filter(|name| !after.contains_key(*name));
        let mut changes: Vec<Change> = gone
            .map(|name| Change::by_flag(Name::new(name), Definition::Undefined))
            .collect();
        for (name, text) in after
            .iter()
            .filter(|&(name, text)| before.get(name) != Some(text))
        {
            let value = if name == text {
                Definition::Unknown
            } else {
                Definition::Text(text.to_string())
            };
            changes.push(Change::by_flag(Name::new(name), value));
        }
        Configuration::of(changes)
    }

    pub fn is_active_one(&self) -> bool {
        self.changes.is_empty() && self.forced.is_empty()
    }

    /// It goes by offsets, and so holds for one version of the text only.
    pub fn is_forced(&self) -> bool {
        !self.forced.is_empty()
    }

    pub fn apply_to(&self, target: &mut Target) {
        for Change {
            name,
            value,
            is_pinned,
        } in &self.changes
        {
            match value {
                Definition::Undefined => target.undefine(name),
                Definition::Text(text) => target.define(name, text),
                Definition::Result(number) => {
                    target.define(&format!("{name}(...)"), &number.to_string())
                }
                Definition::Unknown => target.define(name, name),
            }
            target.prologue.pinned.extend(is_pinned.then_some(*name));
        }
        target.prologue.forced.extend_from_slice(&self.forced);
    }

    /// This one, and then the other.
    pub fn followed_by(&self, other: &Configuration) -> Configuration {
        let mut changes = self.changes.clone();
        changes.retain(|change| !other.changes(change.name));
        changes.extend_from_slice(&other.changes);
        Configuration::of(changes)
    }

    pub fn changes(&self, name: Name) -> bool {
        self.changes.iter().any(|change| change.name == name)
    }

    pub(super) fn flags(&self) -> Vec<String> {
        self.changes.iter().map(Change::flag).collect()
    }

    /// "FOG is 1 and FAST is not defined"
    pub fn in_words(&self) -> String {
        let mut clauses: Vec<String> = self.changes.iter().map(Change::clause).collect();
        if clauses.len() > MOST_CLAUSES {
            let rest = clauses.split_off(MOST_CLAUSES - 1).len();
            clauses.push(format!("{rest} more macros differ"));
        }
        listed(clauses, "and")
    }
}

fn defined_by(target: &Target) -> BTreeMap<&str, &str> {
    let mut defined: BTreeMap<&str, &str> = BTreeMap::new();
    for (name, value) in target.prologue.macros() {
        match value {
            Some(value) => defined.insert(name, value),
            None => defined.remove(name),
        };
    }
    defined
}
