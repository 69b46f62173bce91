//! Words the versions and extensions that open a gate.

use crate::dialect::{Dialect, Gate};
use crate::rules::listed;
use crate::source::Name;
use crate::tables::extensions;

/// `None` if nothing opens it in this profile.
pub(in crate::rules) fn ways_to_open(dialect: &Dialect, gate: &Gate) -> Option<String> {
    let mut ways = Vec::new();
    if let Some(since) = gate.since(dialect.is_es()) {
        let profile = if dialect.is_es() { " es" } else { "" };
        ways.push(format!("`#version {since}{profile}`"));
    }
    if let Some(name) = extension_to_offer(dialect, gate) {
        ways.push(format!("the extension `{name}`"));
    }
    (!ways.is_empty()).then(|| listed(ways, "or"))
}

/// The first that this version can enable, or else the first that a later one of its profile can.
pub(in crate::rules) fn extension_to_offer(dialect: &Dialect, gate: &Gate) -> Option<Name> {
    let exists_here = |name: &&Name| {
        extensions::row(**name).is_none_or(|row| row.gate.is_open(dialect) && !row.gate.never)
    };
    let is_of_profile = |name: &&Name| {
        extensions::row(**name).is_none_or(|row| row.gate.since(dialect.is_es()).is_some())
    };
    let all = || gate.extensions.iter();
    all()
        .find(exists_here)
        .or_else(|| all().find(is_of_profile))
        .copied()
}
