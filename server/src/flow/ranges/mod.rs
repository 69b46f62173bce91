//! The values that a number takes, where the code shows them: from constants, loop counters and builtins such as `fract`.
//!
//! A range is only followed while both of its ends are reached. Where two unknowns meet, or a condition tests it, it is given up.

mod builtins;
mod counter;
mod range;
mod walk;

use std::sync::Arc;

pub use range::{Evidence, Range};

use super::{Flow, Traits};
use crate::preprocess::Kind;
use crate::sema::{Body, Expr, ExprId, ExprKind, Value};
use crate::source::{Name, Span};
use crate::tables::maths::{Domain, Math};

/// One function's summary.
#[derive(Default)]
pub struct Ranges {
    excesses: Vec<Excess>,
    result: Option<Range>,
    /// Of the parameters that it hands to a builtin as they are, each with its position.
    demands: Vec<(usize, Demand)>,
}

/// What a builtin asks of its argument.
#[derive(Clone, Copy)]
pub struct Demand {
    pub builtin: Name,
    pub math: Math,
    pub domain: Domain,
    /// Its call, if that is in another function than the argument.
    pub elsewhere: Option<Span>,
}

/// An expression whose range is more than its place allows.
#[derive(Clone, Copy)]
pub struct Excess {
    pub at: ExprId,
    pub range: Range,
    pub kind: ExcessKind,
}

#[derive(Clone, Copy)]
pub enum ExcessKind {
    Argument(Demand),
    /// Into this expression, which has so many elements.
    Index(ExprId, u32),
    /// Of a number that has so many bits.
    Shift(u8),
}

impl<'a> Flow<'a> {
    /// Of a function's body.
    pub fn excesses(&self, body: &'a Body) -> Vec<Excess> {
        let summaries = self.summaries(body);
        let walk = || {
            let has_bounds = summaries.touched.traits.contains(Traits::HAS_DOMAIN)
                || body.exprs().any(|(_, expr)| has_bounds(body, expr));
            if has_bounds {
                self.ranges(body).excesses.clone()
            } else {
                Vec::new()
            }
        };
        summaries.excesses.get_or_init(walk).clone()
    }

    fn ranges(&self, body: &'a Body) -> Arc<Ranges> {
        self.summarized(body, |kept| &kept.ranges, walk::summarize)
    }
}

/// Whether it is an index or a shift that may go too far.
fn has_bounds(body: &Body, expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::Index { index, .. } => body[index].value == Value::Runtime,
        ExprKind::Binary {
            operator: Kind::ShiftLeft | Kind::ShiftRight,
            ..
        }
        | ExprKind::Compound {
            operator: Kind::ShiftLeft | Kind::ShiftRight,
            ..
        } => true,
        _ => false,
    }
}
