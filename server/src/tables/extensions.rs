//! GLSL extensions.

use std::sync::LazyLock;

use super::table::{Columns, Entry, NoTags, Row, Table, data};
use crate::dialect::{Capabilities, Gate, Language};
use crate::source::Name;

#[derive(Debug)]
pub struct ExtensionRow {
    /// Where its macro is defined.
    pub gate: Gate,
    pub implied: Vec<Name>,
    /// Declared because the extension is enabled, whether or not it is used.
    pub capabilities: Capabilities,
    /// It may declare names that the tables lack.
    pub unmodelled: bool,
}

impl Row for ExtensionRow {
    type Tags = NoTags;

    fn parse(mut columns: Columns, _: Language) -> ExtensionRow {
        ExtensionRow {
            gate: Gate::parse(columns.take()),
            implied: columns.take().split_whitespace().map(Name::new).collect(),
            capabilities: Capabilities(columns.take()),
            unmodelled: columns.take_optional().is_some(),
        }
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
