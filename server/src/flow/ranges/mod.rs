//! The values that a number takes, where the code shows them: from constants, loop counters and builtins such as `fract`.
//!
//! A range is only followed while both of its ends are reached. Where two unknowns meet, or a condition tests it, it is given up.

mod builtins;
mod counter;
mod range;
mod walk;

use std::sync::Arc;

pub use range::{Evidence, Range};

use super::Flow;
use crate::sema::{Body, ExprId};
use crate::source::{Name, Span};
use crate::tables::maths::{Domain, Math};

/// One function's summary.
#[derive(Default)]
pub struct Ranges {
    pub excesses: Vec<Excess>,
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
    pub fn ranges(&self, body: &'a Body) -> Arc<Ranges> {
        let summaries = self.summaries(body);
        let walk = || {
            self.can_follow(body)
                .then(|| walk::summarize(self, body))
                .flatten()
        };
        summaries
            .ranges
            .get_or_init(|| Arc::new(walk().unwrap_or_default()))
            .clone()
    }
}
