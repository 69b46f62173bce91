//! HLSL semantics: where each system value may be read or written, and its SPIR-V `BuiltIn`.

use std::sync::LazyLock;

use super::table::{Columns, Entry, Row, Table};
use crate::dialect::{Capabilities, Gate};
use crate::dialect::{Language, Stage};

#[derive(Debug)]
pub struct SemanticRow {
    pub output: bool,
    pub gate: Gate,
    pub built_in: &'static str,
    pub capabilities: Capabilities,
}

impl Row for SemanticRow {
    fn parse(mut columns: Columns, _: Language) -> SemanticRow {
        SemanticRow {
            output: columns.take() == "out",
            gate: Gate::parse(columns.take()),
            built_in: columns.take(),
            capabilities: Capabilities(columns.take()),
        }
    }
}

pub type Semantic = Entry<SemanticRow>;

impl Semantic {
    pub fn row_for(&'static self, stage: Stage, output: bool) -> Option<&'static SemanticRow> {
        self.rows()
            .iter()
            .find(|row| row.output == output && row.gate.stages(None).contains(stage))
    }
}

pub fn table() -> &'static Table<SemanticRow> {
    static TABLE: LazyLock<Table<SemanticRow>> = LazyLock::new(|| {
        Table::new(
            include_str!("../../data/hlsl/semantics.txt"),
            Language::Hlsl,
        )
    });
    &TABLE
}

/// `SV_Target1` is `SV_Target` and 1.
pub fn split(written: &str) -> (&str, u32) {
    let name = written.trim_end_matches(|character: char| character.is_ascii_digit());
    (name, written[name.len()..].parse().unwrap_or(0))
}

pub fn find(written: &str) -> Option<&'static Semantic> {
    table().get_ignoring_case(split(written).0)
}

pub fn is_system_value(written: &str) -> bool {
    written
        .get(..3)
        .is_some_and(|start| start.eq_ignore_ascii_case("SV_"))
}
