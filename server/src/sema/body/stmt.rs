//! Statements of typed bodies.

use std::ops::Range;

use super::{ExprId, StmtId};
use crate::sema::VariableId;
use crate::syntax::Tokens;
use crate::tables::words::Word;

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub tokens: Tokens,
}

/// A condition is an `Expr` or a `Define`.
#[derive(Debug)]
pub enum StmtKind {
    Empty,
    Expr(ExprId),
    /// These of the body's definitions. A declaration of a type has none.
    Define(Range<usize>),
    Block(Vec<StmtId>),
    If {
        condition: StmtId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    Loop(Loop),
    Switch {
        value: StmtId,
        body: StmtId,
    },
    /// `None` for `default`.
    Case(Option<ExprId>),
    Return(Option<ExprId>),
    Break,
    Continue,
    /// `discard` and its kin.
    Terminate(&'static Word),
}

#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub start: Option<StmtId>,
    pub condition: Option<StmtId>,
    pub step: Option<ExprId>,
    pub body: StmtId,
    /// It is a `do` loop.
    pub tests_last: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub variable: VariableId,
    pub initializer: Option<ExprId>,
}
