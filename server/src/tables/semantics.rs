//! HLSL semantics: where each system value may be read or written, and its SPIR-V `BuiltIn`.

use std::sync::LazyLock;

use super::table::{Columns, Entry, Row, Table, data};
use crate::dialect::{Capabilities, Gate, Language, Stage};

const SYSTEM_VALUE_PREFIX: &str = "SV_";

#[derive(Debug)]
pub struct SemanticRow {
    pub output: bool,
    pub gate: Gate,
    /// The SPIR-V `BuiltIn`, or empty.
    pub built_in: &'static str,
    pub capabilities: Capabilities,
}

impl Row for SemanticRow {
    type Tags = Tags;

    fn parse(mut columns: Columns, _: Language) -> SemanticRow {
        let output = match columns.take() {
            "in" => false,
            "out" => true,
            other => panic!("unknown direction `{other}`"),
        };
        SemanticRow {
            output,
            gate: Gate::parse(columns.take()),
            built_in: columns.take(),
            capabilities: Capabilities(columns.take()),
        }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub struct Tags: u16 {
        /// The position that the rasterizer takes.
        const Position = 1;
        /// Only a pixel shader outputs it.
        const PixelOutput = 1 << 1;
        /// Its index is that of a render target.
        const Target = 1 << 2;
        /// It is one float.
        const Float = 1 << 3;
        /// It counts vertices or instances.
        const Counter = 1 << 4;
        /// It is true or false, and so no float.
        const Bool = 1 << 5;
        // What Direct3D 9 had in place of system values.
        const LegacyPosition = 1 << 6;
        const LegacyColor = 1 << 7;
        const LegacyDepth = 1 << 8;
        /// The rasterizer supplies it, though it is no system value.
        const LegacyInput = 1 << 9;
        /// It is one unsigned integer.
        const Unsigned = 1 << 10;
        // How finely a patch is divided.
        const EdgeFactors = 1 << 11;
        const InsideFactors = 1 << 12;
        /// How many groups a node launches.
        const Grid = 1 << 13;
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
    static TABLE: LazyLock<Table<SemanticRow>> =
        LazyLock::new(|| Table::new(data!("hlsl/semantics.txt"), Language::Hlsl));
    &TABLE
}

/// `SV_Target1` is `SV_Target` and 1.
pub fn split(written: &str) -> (&str, u32) {
    let name = written.trim_end_matches(|character: char| character.is_ascii_digit());
    (name, written[name.len()..].parse().unwrap_or(0))
}

/// Case does not count, and no index means 0: `TEXCOORD` is `texcoord0`.
pub fn are_same(first: &str, second: &str) -> bool {
    let (first_name, first_index) = split(first);
    let (second_name, second_index) = split(second);
    first_index == second_index && first_name.eq_ignore_ascii_case(second_name)
}

pub fn find(written: &str) -> Option<&'static Semantic> {
    table().get_ignoring_case(split(written).0)
}

pub fn is_system_value(written: &str) -> bool {
    let start = written.get(..SYSTEM_VALUE_PREFIX.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(SYSTEM_VALUE_PREFIX))
}
