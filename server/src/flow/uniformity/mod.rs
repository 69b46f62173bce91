//! Among how many threads each value is the same, and which threads reach each call.
//!
//! A function has one summary, an outcome, for each way in which its inputs vary. A value's cause leads back to an
//! input, and only a visit from an entry point tells which argument that was.

mod calls;
mod expressions;
mod sources;
mod variation;
mod visit;
mod walk;

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
pub use sources::Launch;
pub use variation::Step;
use variation::{Cause, Variation};
pub use visit::{Link, Visit};

use super::{Flow, Traits};
use crate::sema::{Body, ExprId};
use crate::source::lock;
use crate::tables::spreads::Spread;

/// Of one function.
const MOST_KEPT: usize = 32;
/// In expressions, for all entry points together. Past it, what a call gives is unknown.
const MOST_WORK: usize = 4_000_000;

#[derive(Default)]
pub(super) struct Outcome {
    /// For each expression.
    values: Vec<Variation>,
    /// For each call.
    calls: Vec<Made>,
    causes: Vec<Cause>,
    /// Its object, its parameters and the private globals that it touches, cell by cell.
    inputs: Vec<Variation>,
    /// The same cells when it returns, where it has written them.
    outputs: Vec<Option<Variation>>,
    result: Vec<Variation>,
    lookups: Vec<Lookup>,
    /// It returns the resource that the parameter at this position picks, so the argument is the index.
    picks_by: Option<usize>,
    /// Of the function, with all that it calls.
    traits: Traits,
}

#[derive(Clone, Default)]
struct Made {
    is_reached: bool,
    control: Variation,
    callee: Option<Called>,
}

#[derive(Clone)]
struct Called {
    outcome: Arc<Outcome>,
    /// With the caller's causes.
    inputs: Arc<[Variation]>,
}

/// An expression that picks one of several descriptors.
#[derive(Clone, Copy, PartialEq)]
pub struct Lookup {
    pub resource: ExprId,
    pub index: ExprId,
}

impl Outcome {
    pub fn spread_of(&self, expr: ExprId) -> Spread {
        self.values[expr.index()].spread()
    }

    pub fn of_call(&self, position: usize) -> Option<&Outcome> {
        Some(&self.calls[position].callee.as_ref()?.outcome)
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Circumstances {
    launch: Launch,
    inputs: Arc<[Variation]>,
}

#[derive(Default)]
pub(super) struct Outcomes(Mutex<FxHashMap<Circumstances, Arc<Outcome>>>);

/// Of all that one entry point runs.
pub struct Uniformity<'a> {
    pub(super) body: &'a Body,
    pub(super) outcome: Arc<Outcome>,
    pub launch: Launch,
    /// A visit passes over the functions that lack these.
    pub concerns: Traits,
}

impl<'a> Flow<'a> {
    /// Of an entry point's body.
    pub fn uniformity(&self, body: &'a Body, launch: Launch) -> Option<Uniformity<'a>> {
        if !self.can_follow(body) {
            return None;
        }
        let outcome = self.outcome(
            body,
            launch,
            sources::of_entry_point(self, body, launch).into(),
        )?;
        Some(Uniformity {
            body,
            outcome,
            launch,
            concerns: Traits::empty(),
        })
    }

    fn outcome(
        &self,
        body: &'a Body,
        launch: Launch,
        inputs: Arc<[Variation]>,
    ) -> Option<Arc<Outcome>> {
        let summaries = self.summaries(body);
        let minds_launch = summaries.touched.traits.contains(Traits::READS_INPUT);
        let circumstances = Circumstances {
            launch: if minds_launch {
                launch
            } else {
                Launch::default()
            },
            inputs,
        };
        let kept = || lock(&summaries.outcomes.0);
        if let Some(known) = kept().get(&circumstances) {
            return Some(known.clone());
        }
        self.spent.set(self.spent.get() + body.exprs().len());
        if self.spent.get() > MOST_WORK {
            return None;
        }
        let outcome = Arc::new(walk::summarize(self, body, launch, &circumstances.inputs)?);
        let mut kept = kept();
        if kept.len() == MOST_KEPT {
            kept.clear();
        }
        if self.spent.get() <= MOST_WORK {
            kept.insert(circumstances, outcome.clone());
        }
        Some(outcome)
    }
}
