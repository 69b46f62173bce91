//! Which components have a value on no, some or all paths.

mod calls;
mod expressions;
mod setness;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::Arc;

pub use setness::{Components, Gap, GapKind};

use super::cells::Root;
use super::{Flow, Leaf};
use crate::sema::{Body, Call, Definition, ExprId, ExprKind, FunctionId, Type, VariableId};
use crate::source::Span;

/// One function's summary. The default claims nothing.
#[derive(Default)]
pub struct Assignment {
    /// Of its locals and `out` parameters: the first for each.
    unset_reads: Vec<UnsetRead>,
    /// Some path gets to its closing brace.
    pub reaches_end: bool,
    /// Its parameters, its object, and the outputs that it touches.
    pub passed: Vec<Passed>,
    /// For each cell of a struct that it returns.
    pub result: Vec<Traffic>,
    /// Every path ends in `discard` or the like.
    never_returns: bool,
    is_known: bool,
}

#[derive(Clone, Copy)]
pub struct UnsetRead {
    pub variable: VariableId,
    pub at: ExprId,
    /// The member that lacks a value, unless the whole does.
    pub field: Option<VariableId>,
    /// Those that lack a value, unless all do.
    pub components: Option<Components>,
    /// Where a path skips the write. With none, no path has a write.
    pub gap: Option<Gap>,
    /// Where the function that it is passed to reads it.
    pub in_callee: Option<Span>,
    /// That function reads it only under a condition, which this call may not meet.
    pub is_doubtful: bool,
}

pub struct Passed {
    root: Root,
    pub cells: Vec<Traffic>,
}

impl Passed {
    /// `None` for a method's object.
    pub fn variable(&self) -> Option<VariableId> {
        self.root.variable()
    }
}

/// What a function does to one cell.
#[derive(Clone, Copy)]
pub struct Traffic {
    pub leaf: Leaf,
    /// None, for a type that is not followed.
    pub all: Components,
    pub always_written: Components,
    pub ever_written: Components,
    pub first_write: Option<Span>,
    /// A way out on which none of it is written.
    pub gap: Option<Gap>,
    /// Before the function has written them.
    pub read: Components,
    pub first_read: Option<Span>,
    /// Under no condition.
    is_surely_read: bool,
}

impl Traffic {
    /// If another path does write it.
    pub fn skipping_path(&self) -> Option<Gap> {
        self.gap.filter(|_| !self.ever_written.is_empty())
    }

    pub fn is_never_written(&self) -> bool {
        !self.all.is_empty() && self.ever_written.is_empty()
    }
}

impl<'a> Flow<'a> {
    /// Of a function's body. Most give each local a value at once, and need no walk for this.
    pub fn unset_reads(&self, body: &'a Body) -> Vec<UnsetRead> {
        let starts_unset = |defined: &Definition| {
            defined
                .initializer
                .is_none_or(|initializer| names(body, initializer, defined.variable))
        };
        let may_skip_argument = |(id, _): (FunctionId, &Call)| {
            self.model[id].result != Type::Void
                && self.model[id]
                    .body
                    .as_ref()
                    .is_some_and(|callee| self.has_out_parameter(callee))
        };
        if !body.definitions.iter().any(starts_unset)
            && !self.has_out_parameter(body)
            && !body.function_calls().any(may_skip_argument)
        {
            return Vec::new();
        }
        self.assignment(body).unset_reads.clone()
    }

    pub fn has_out_parameter(&self, body: &Body) -> bool {
        let mut parameters = body
            .function
            .iter()
            .flat_map(|&id| &self.model[id].parameters);
        parameters.any(|&id| self.model[id].is_only_out())
    }

    /// Of a function's body.
    pub fn assignment(&self, body: &'a Body) -> Arc<Assignment> {
        self.summarized(body, |kept| &kept.assignment, walk::summarize)
    }
}

fn names(body: &Body, expr: ExprId, variable: VariableId) -> bool {
    let mut is_named = matches!(body[expr].kind, ExprKind::Variable(id) if id == variable);
    body.visit_parts(expr, &mut |part| {
        is_named = is_named || names(body, part, variable)
    });
    is_named
}
