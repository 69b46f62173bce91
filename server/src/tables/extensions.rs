//! GLSL extensions.

use std::sync::LazyLock;

use super::table::{Columns, Entry, Row, Table, data};
use crate::dialect::{Capabilities, Dialect, Gate, Language};
use crate::source::Name;

#[derive(Debug)]
pub struct ExtensionRow {
    /// Where its macro is defined.
    pub gate: Gate,
    pub implied: Vec<Name>,
    /// Declared because the extension is enabled, whether or not it is used. The gate's stages limit them.
    pub capabilities: Capabilities,
    /// It may declare names that the tables lack.
    pub unmodelled: bool,
}

impl Row for ExtensionRow {
    type Tags = Tags;

    fn parse(mut columns: Columns, _: Language) -> ExtensionRow {
        ExtensionRow {
            gate: Gate::parse(columns.take()),
            implied: columns.take().split_whitespace().map(Name::new).collect(),
            capabilities: Capabilities(columns.take()),
            unmodelled: columns.take_optional().is_some(),
        }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub struct Tags: u8 {
        /// The stages that have workgroups get derivatives.
        const Derivatives = 1;
        /// glslang wants such an extension before the first `#include`.
        const Includes = 1 << 1;
        /// glslang declares its SPIR-V extension even in a version that has no need of it.
        const AlwaysDeclared = 1 << 2;
    }
}

pub type Extension = Entry<ExtensionRow>;

pub fn table() -> &'static Table<ExtensionRow> {
    static TABLE: LazyLock<Table<ExtensionRow>> =
        LazyLock::new(|| Table::new(data!("glsl/extensions.txt"), Language::Glsl));
    &TABLE
}

pub fn row(name: Name) -> Option<&'static ExtensionRow> {
    table().get(name)?.rows().first()
}

pub fn enabled(dialect: &Dialect) -> impl Iterator<Item = &'static Extension> {
    dialect
        .extensions()
        .iter()
        .filter_map(|&name| table().get(name))
}

pub fn enables_any(dialect: &Dialect, tags: Tags) -> bool {
    enabled(dialect).any(|extension| extension.has(tags))
}

/// The first of the gate's extensions that this dialect can enable.
pub fn to_open(gate: &Gate, dialect: &Dialect) -> Option<Name> {
    let can_be_enabled = |&name: &Name| row(name).is_some_and(|row| row.gate.is_open(dialect));
    gate.extensions.iter().copied().find(can_be_enabled)
}

/// The one with which glslang follows `#include`.
pub fn for_includes() -> Option<Name> {
    let is_usable =
        |extension: &&Extension| extension.has(Tags::Includes) && !extension.rows()[0].gate.never;
    table()
        .iter()
        .find(is_usable)
        .map(|extension| extension.name)
}
