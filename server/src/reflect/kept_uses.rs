//! Which of one function's uses an optimizer would keep, given how much the function itself is needed.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::flow::{Guard, Sink, Summary, Use, UseKind};
use crate::sema::{Body, Model, VariableId};
use crate::source::lock;
use crate::tables::modes::Modes;
use crate::tables::words::Qualifiers;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Liveness {
    #[default]
    Dead,
    Maybe,
    Sure,
}

/// How sure it is that some code runs, and that its result counts.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Demand {
    pub runs: Liveness,
    pub result: Liveness,
}

impl Demand {
    pub const fn of(liveness: Liveness) -> Demand {
        Demand {
            runs: liveness,
            result: liveness,
        }
    }
}

/// One function, as it is demanded so far.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Visit {
    pub demand: Demand,
    pub is_entry: bool,
    /// The compiler drops no dead code.
    pub keeps_all: bool,
}

/// Each by its position among the body's uses. Those of locals are left out.
type Demands = Arc<[(u32, Demand)]>;

/// The result stays with the body, so an edit weighs only the functions below it.
pub(super) fn demands_in(model: &Model, body: &Body, visit: Visit) -> Demands {
    let kept: &Mutex<Vec<(Visit, Demands)>> = body.demands.get_or_init(Mutex::default);
    let mut kept = lock(kept);
    if let Some((_, known)) = kept.iter().find(|(known, _)| *known == visit) {
        return known.clone();
    }
    let scales = Scales {
        model,
        visit,
        reads: FxHashMap::default(),
    };
    let demands = scales.weigh(&Summary::of(model, body).uses);
    kept.push((visit, demands.clone()));
    demands
}

struct Scales<'a> {
    model: &'a Model,
    visit: Visit,
    /// For each variable, how sure it is that a read of it counts.
    reads: FxHashMap<VariableId, Liveness>,
}

impl Scales<'_> {
    fn weigh(mut self, uses: &[Use]) -> Demands {
        if !self.visit.keeps_all {
            // Values flow forward, except in loops, for which a second pass is nearly always enough.
            self.weigh_reads(uses);
            self.weigh_reads(uses);
        }
        let is_of_local = |used: &Use| used.variable().is_some_and(|id| self.is_local(id));
        let others = (0..).zip(uses).filter(|(_, used)| !is_of_local(used));
        others
            .map(|(position, used)| (position, self.demand_on(used)))
            .collect()
    }

    fn is_local(&self, id: VariableId) -> bool {
        self.model[id]
            .mode
            .intersects(Modes::LOCAL | Modes::PARAMETER)
    }

    fn weigh_reads(&mut self, uses: &[Use]) {
        for used in uses.iter().rev() {
            if let UseKind::Read(id) = used.kind
                && self.need_of_reads(id) < Liveness::Sure
            {
                let needed = self.demand_on(used).result;
                let known = self.reads.entry(id).or_default();
                *known = needed.max(*known);
            }
        }
    }

    fn need_of_reads(&self, id: VariableId) -> Liveness {
        self.reads.get(&id).copied().unwrap_or_default()
    }

    fn demand_on(&self, used: &Use) -> Demand {
        let visit = self.visit;
        if visit.keeps_all {
            return Demand::of(Liveness::Sure);
        }
        let runs = match used.guard {
            Guard::Kept => visit.demand.runs,
            Guard::Parameter if visit.is_entry => visit.demand.runs,
            Guard::Parameter | Guard::Unsure => Liveness::Maybe,
            Guard::Dead => Liveness::Dead,
        };
        let needed = match used.sink {
            Sink::Effect => Liveness::Sure,
            Sink::Result => visit.demand.result,
            Sink::Dropped => Liveness::Dead,
            Sink::Local(id) => self.need_of_variable(id),
        };
        Demand {
            runs,
            result: needed.min(runs),
        }
    }

    fn need_of_variable(&self, id: VariableId) -> Liveness {
        let escapes = self.model[id].is(Qualifiers::OUT) || !self.is_local(id);
        let read = if escapes {
            Liveness::Sure
        } else {
            self.need_of_reads(id)
        };
        // Only a part of a struct may be read, and a caller may ignore what escapes.
        let is_read_whole = !escapes && self.model[id].ty.numeric().is_some();
        if self.visit.is_entry || is_read_whole {
            read
        } else {
            read.min(Liveness::Maybe)
        }
    }
}
