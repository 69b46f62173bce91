//! Builtin variables, constants and structs.

use super::signature::TypePattern;
use super::table::{Columns, Entry, Row, table_for_each_language};
use crate::dialect::{Capabilities, Dialect, Gate, Language, Obstacle};
use crate::source::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    /// Reached only as a field of a builtin block, such as `gl_in`.
    Member,
    Uniform,
    /// With its value, if that is one integer.
    Constant(Option<i64>),
}

#[derive(Debug)]
pub enum Declaration {
    Variable(Direction, TypePattern),
    Struct(Vec<(Name, TypePattern)>),
}

impl Declaration {
    /// Reads `out vec4`, `const int 8` or `struct float near, float far`.
    fn parse(text: &str, language: Language) -> Declaration {
        let (keyword, rest) = text.split_once(' ').expect("a declaration");
        if keyword == "struct" {
            let fields = rest.split(", ").map(|field| parse_field(field, language));
            return Declaration::Struct(fields.collect());
        }
        let (ty, value) = rest.split_once(' ').unwrap_or((rest, ""));
        let direction = match keyword {
            "in" => Direction::In,
            "out" => Direction::Out,
            "member" => Direction::Member,
            "uniform" => Direction::Uniform,
            "const" => Direction::Constant(value.parse().ok()),
            _ => panic!("unknown declaration `{keyword}`"),
        };
        Declaration::Variable(direction, TypePattern::parse(ty, language))
    }
}

fn parse_field(text: &str, language: Language) -> (Name, TypePattern) {
    let (ty, name) = text.split_once(' ').expect("a field");
    (Name::new(name), TypePattern::parse(ty, language))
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
        VariableRow {
            declaration: Declaration::parse(columns.take(), language),
            gate: Gate::parse(columns.take()),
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
        /// The constant that names the whole device as a memory scope.
        const DeviceScope = 1 << 2;
        /// A layout gives it its value.
        const GroupSize = 1 << 3;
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
    let rows = entry.rows().iter();
    rows.min_by_key(|row| Distance::of(row, dialect, as_member))
        .expect("an entry has a row")
}

/// How far a row is from fitting a use. An earlier field outweighs all that follow it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    is_out_of_reach: bool,
    in_stated_stage: Option<Obstacle>,
    is_reached_another_way: bool,
    may_refuse_a_write: bool,
    in_assumed_stage: Option<Obstacle>,
}

impl Distance {
    fn of(row: &VariableRow, dialect: &Dialect, as_member: bool) -> Distance {
        let is_member = row.direction() == Some(Direction::Member);
        let is_output = row.direction() == Some(Direction::Out);
        let stated_stage = dialect.stated().stage;
        Distance {
            is_out_of_reach: is_member && !as_member,
            in_stated_stage: row.gate.obstacle_in(dialect, stated_stage),
            is_reached_another_way: is_member != as_member,
            may_refuse_a_write: stated_stage.is_none() && !is_output,
            in_assumed_stage: row
                .gate
                .obstacle_in(dialect, dialect.target.assumed_stage()),
        }
    }
}
