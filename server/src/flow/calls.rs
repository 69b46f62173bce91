//! Finds the summaries of the functions that a body calls, and decides where they are kept.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::assignment::Assignment;
use super::cells::Layouts;
use super::ranges::{Excess, Ranges};
use super::traits::Touched;
use super::uniformity::Outcomes;
use super::{Summary, Traits};
use crate::dialect::Dialect;
use crate::sema::{Body, Call, Callee, FunctionId, Model, Resolution};

/// The analyses recurse into calls. A function with a longer chain of calls below it is taken as unknown.
const GREATEST_HEIGHT: u32 = 100;

/// What stays with a body.
#[derive(Default)]
pub(super) struct Kept {
    pub uses: OnceLock<Summary>,
    /// `None` if it depends on text below the body.
    callee: OnceLock<Option<Arc<Summaries>>>,
}

impl Kept {
    pub fn with(body: &Body) -> &Kept {
        body.summary.get_or_init(Kept::default)
    }
}

/// What is known of a function together with all that it calls.
pub(super) struct Summaries {
    is_settled: bool,
    height: u32,
    pub touched: Touched,
    pub assignment: OnceLock<Arc<Assignment>>,
    pub ranges: OnceLock<Arc<Ranges>>,
    pub excesses: OnceLock<Vec<Excess>>,
    pub outcomes: Outcomes,
}

/// The way to all analyses of one model.
pub struct Flow<'a> {
    pub(super) model: &'a Model,
    pub(super) dialect: &'a Dialect,
    pub(super) layouts: Layouts<'a>,
    /// Of the functions that call one which is defined below them, and may be another after the next edit.
    unsettled: RefCell<FxHashMap<FunctionId, Arc<Summaries>>>,
    /// How many expressions have been walked for their uniformity.
    pub(super) spent: Cell<usize>,
}

impl<'a> Flow<'a> {
    pub fn new(model: &'a Model, dialect: &'a Dialect) -> Flow<'a> {
        Flow {
            model,
            dialect,
            layouts: Layouts::new(model),
            unsettled: RefCell::default(),
            spent: Cell::new(0),
        }
    }

    /// Whether all that a function's body calls is defined above it, or in its own chunk.
    pub fn is_settled(&self, body: &'a Body) -> bool {
        match Kept::with(body).callee.get() {
            Some(kept) => kept.is_some(),
            None => self.summaries(body).is_settled,
        }
    }

    pub fn traits(&self, body: &'a Body) -> Traits {
        self.summaries(body).touched.traits
    }

    /// Whether a call may do more than give its result.
    pub fn has_effect(&self, call: &Call) -> bool {
        match call.builtin() {
            Some(builtin) => {
                builtin.has_effect()
                    || builtin
                        .parameters()
                        .take(builtin.arguments)
                        .any(|parameter| parameter.passing.writes())
            }
            None => self
                .callee(call)
                .is_none_or(|callee| self.traits(callee).contains(Traits::HAS_EFFECT)),
        }
    }

    /// The body of the function that is surely called, if the analyses can follow it.
    pub(super) fn callee(&self, call: &Call) -> Option<&'a Body> {
        let body = self
            .body_of(call)
            .filter(|_| call.resolution == Resolution::Sure)?;
        self.can_follow(body).then_some(body)
    }

    pub(super) fn can_follow(&self, body: &'a Body) -> bool {
        let summaries = self.summaries(body);
        summaries.height <= GREATEST_HEIGHT && !summaries.touched.is_damaged
    }

    /// Walks the body only the first time. One that cannot be followed has the default, which claims nothing.
    pub(super) fn summarized<T: Default>(
        &self,
        body: &'a Body,
        slot: fn(&Summaries) -> &OnceLock<Arc<T>>,
        walk: fn(&Flow<'a>, &'a Body) -> Option<T>,
    ) -> Arc<T> {
        let make = || {
            let walked = if self.can_follow(body) {
                walk(self, body)
            } else {
                None
            };
            Arc::new(walked.unwrap_or_default())
        };
        slot(&self.summaries(body)).get_or_init(make).clone()
    }

    fn body_of(&self, call: &Call) -> Option<&'a Body> {
        match call.callee {
            Callee::Function(id) => self.model[id].body.as_deref(),
            Callee::Builtin(_) => None,
        }
    }

    fn known(&self, body: &Body) -> Option<Arc<Summaries>> {
        let kept = Kept::with(body).callee.get()?.clone();
        kept.or_else(|| self.unsettled.borrow().get(&body.function?).cloned())
    }

    /// The body must be a function's. This visits the callees first, and does not recurse.
    pub(super) fn summaries(&self, body: &'a Body) -> Arc<Summaries> {
        if let Some(known) = self.known(body) {
            return known;
        }
        let mut entered = FxHashSet::from_iter([body.function]);
        let mut open = vec![(body, body.calls.iter())];
        loop {
            let (current, calls) = open.last_mut().expect("the first body ends the loop");
            let mut callees = calls.filter_map(|call| self.body_of(call));
            if let Some(next) =
                callees.find(|next| self.known(next).is_none() && entered.insert(next.function))
            {
                open.push((next, next.calls.iter()));
                continue;
            }
            let made = self.keep(current, self.combined(current));
            open.pop();
            if open.is_empty() {
                return made;
            }
        }
    }

    /// A callee that is not known by now is part of a recursion.
    fn combined(&self, body: &Body) -> Summaries {
        let mut own = Summaries {
            is_settled: body.has_its_callees(),
            height: 0,
            touched: Touched::by(self.model, body),
            assignment: OnceLock::new(),
            ranges: OnceLock::new(),
            excesses: OnceLock::new(),
            outcomes: Outcomes::default(),
        };
        for call in body
            .calls
            .iter()
            .filter(|call| matches!(call.callee, Callee::Function(_)))
        {
            let Some(callee) = self.body_of(call) else {
                own.touched.traits |= Traits::HAS_EFFECT;
                continue;
            };
            let Some(theirs) = self.known(callee) else {
                own.is_settled = false;
                own.height = u32::MAX;
                continue;
            };
            own.is_settled &= theirs.is_settled;
            own.height = own.height.max(theirs.height.saturating_add(1));
            own.touched.add(&theirs.touched);
        }
        own
    }

    fn keep(&self, body: &Body, summaries: Summaries) -> Arc<Summaries> {
        let made = Arc::new(summaries);
        let kept = Kept::with(body)
            .callee
            .get_or_init(|| made.is_settled.then(|| made.clone()));
        if let Some(kept) = kept {
            return kept.clone();
        }
        self.unsettled
            .borrow_mut()
            .extend(body.function.map(|id| (id, made.clone())));
        made
    }
}
