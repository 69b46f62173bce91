//! Builtin variables, constants and structs.

use super::signature::TypePattern;
use super::table::{Columns, Entry, Row, table_for_each_language};
use crate::dialect::{Capabilities, Gate};
use crate::dialect::{Dialect, Language, Stage};
use crate::source::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    /// Reached only as a field of a builtin block, such as `gl_in`.
    Member,
    Uniform,
    Constant(Option<i64>),
}

#[derive(Debug)]
pub enum Declaration {
    Variable(Direction, TypePattern),
    Struct(Vec<(Name, TypePattern)>),
}

#[derive(Debug)]
pub struct VariableRow {
    pub declaration: Declaration,
    pub gate: Gate,
    /// The SPIR-V `BuiltIn`, or empty.
    pub built_in: &'static str,
    pub capabilities: Capabilities,
}

impl VariableRow {
    pub fn direction(&self) -> Option<Direction> {
        match self.declaration {
            Declaration::Variable(direction, _) => Some(direction),
            Declaration::Struct(_) => None,
        }
    }
}

impl Row for VariableRow {
    type Tags = Tags;

    fn parse(mut columns: Columns, language: Language) -> VariableRow {
        let (keyword, rest) = columns.take().split_once(' ').expect("a declaration");
        let (ty, value) = rest.split_once(' ').unwrap_or((rest, ""));
        let variable = |direction: Direction| {
            Declaration::Variable(direction, TypePattern::parse(ty, language))
        };
        let field = |text: &'static str| {
            let (ty, name) = text.split_once(' ').expect("a field");
            (Name::new(name), TypePattern::parse(ty, language))
        };
        let declaration = match keyword {
            "in" => variable(Direction::In),
            "out" => variable(Direction::Out),
            "member" => variable(Direction::Member),
            "uniform" => variable(Direction::Uniform),
            "const" => variable(Direction::Constant(value.parse().ok())),
            "struct" => Declaration::Struct(rest.split(", ").map(field).collect()),
            _ => panic!("unknown declaration `{keyword}`"),
        };
        let gate = Gate::parse(columns.take());
        VariableRow {
            declaration,
            gate,
            built_in: columns.take(),
            capabilities: Capabilities(columns.take()),
        }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub struct Tags: u8 {
        /// A constant that differs from one GPU to the next.
        const Limit = 1;
        /// An output that a shader's own `gl_PerVertex` may leave out.
        const PerVertex = 1 << 1;
        const DeviceScope = 1 << 2;
    }
}

pub type BuiltinVariable = Entry<VariableRow>;

table_for_each_language!(pub fn table -> VariableRow = "variables.txt");

/// The row that comes closest to existing here. With no stage known, one that can be written.
pub fn row_for(
    entry: &'static BuiltinVariable,
    dialect: &Dialect,
    as_member: bool,
) -> &'static VariableRow {
    let distance = |row: &&VariableRow| {
        let is_member = row.direction() == Some(Direction::Member);
        let at = |stage: Option<Stage>| row.gate.obstacle_in(dialect, stage);
        let stated = dialect.target.stated.stage;
        let read_only = stated.is_none() && row.direction() != Some(Direction::Out);
        (
            is_member && !as_member,
            at(stated),
            is_member != as_member,
            read_only,
            at(dialect.target.assumed_stage()),
        )
    };
    entry
        .rows()
        .iter()
        .min_by_key(distance)
        .expect("an entry has a row")
}
