//! Follows calls from an entry point, and judges what an optimizer would keep.
//!
//! DXC drops dead code before it checks stages, shader models and bindings, so only what surely
//! survives may cause an error. glslang keeps all that `main` can call.

use rustc_hash::FxHashMap;

use super::entry::EntryPoint;
use super::kept_uses::{Demand, Liveness, Visit, demands_in};
use crate::flow::{self, Use, UseKind};
use crate::sema::{FunctionId, Model, VariableId};
use crate::source::Span;
use crate::tables::words::Qualifiers;
use crate::unit::Unit;

#[derive(Clone, Copy)]
pub struct Reached<'a> {
    pub used: &'a Use,
    pub function: FunctionId,
    pub liveness: Liveness,
}

/// A call on the way from an entry point.
#[derive(Clone, Copy)]
pub struct Step {
    caller: FunctionId,
    pub call: Span,
    pub callee: FunctionId,
}

pub struct Reach<'a> {
    model: &'a Model,
    pub entry: EntryPoint,
    /// Without reads and writes of locals. A use may come twice, surer the second time.
    pub uses: Vec<Reached<'a>>,
    /// Each global that is used.
    pub globals: FxHashMap<VariableId, Liveness>,
    /// The first call of each function that is reached.
    first_calls: FxHashMap<FunctionId, Step>,
    visited: FxHashMap<FunctionId, Demand>,
}

impl<'a> Reach<'a> {
    pub fn of(unit: &'a Unit, entry: EntryPoint) -> Reach<'a> {
        let model = unit.model();
        let mut search = Search {
            model,
            keeps_all: !unit.dialect().habits().drops_dead_code,
            waiting: Vec::new(),
            reach: Reach {
                model,
                entry,
                uses: Vec::new(),
                globals: FxHashMap::default(),
                first_calls: FxHashMap::default(),
                visited: FxHashMap::default(),
            },
        };
        search.run();
        search.reach
    }

    pub fn reaches(&self, function: FunctionId) -> bool {
        self.visited.contains_key(&function)
    }

    /// How sure it is that the function's code is kept.
    pub fn runs(&self, function: FunctionId) -> Liveness {
        self.visited
            .get(&function)
            .map_or(Liveness::Dead, |demand| demand.runs)
    }

    pub fn functions(&self) -> Vec<FunctionId> {
        let mut functions: Vec<FunctionId> = self.visited.keys().copied().collect();
        functions.sort_unstable_by_key(|id| id.rank(self.model));
        functions
    }

    /// The calls that lead from the entry point to the function.
    pub fn path_to(&self, mut function: FunctionId) -> Vec<Step> {
        let mut path = Vec::new();
        while let Some(&step) = self.first_calls.get(&function) {
            path.push(step);
            function = step.caller;
        }
        path.reverse();
        path
    }
}

struct Search<'a> {
    model: &'a Model,
    keeps_all: bool,
    waiting: Vec<FunctionId>,
    reach: Reach<'a>,
}

impl<'a> Search<'a> {
    fn run(&mut self) {
        let entry = self.reach.entry;
        // The application may select any subroutine.
        let model = self.model;
        let subroutines = model
            .function_ids()
            .filter(|&id| self.keeps_all && model[id].is(Qualifiers::SUBROUTINE));
        for function in entry.functions(model).chain(subroutines) {
            self.reach
                .visited
                .insert(function, Demand::of(Liveness::Sure));
            self.waiting.insert(0, function);
        }
        if self.keeps_all {
            for (id, _) in self.model.global_variables() {
                self.follow_initializer(id, entry.function, Liveness::Sure);
            }
        }
        while let Some(function) = self.waiting.pop() {
            self.visit(function);
        }
    }

    fn visit(&mut self, function: FunctionId) {
        let Some(body) = &self.model[function].body else {
            return;
        };
        let visit = Visit {
            demand: self.reach.visited[&function],
            is_entry: !self.reach.first_calls.contains_key(&function),
            keeps_all: self.keeps_all,
        };
        let uses = flow::uses(self.model, function);
        for &(position, demand) in demands_in(self.model, body, visit).iter() {
            self.record(&uses[position as usize], function, demand);
        }
    }

    fn record(&mut self, used: &'a Use, function: FunctionId, demand: Demand) {
        let liveness = match used.kind {
            UseKind::Call(_) => demand.runs,
            _ => demand.result,
        };
        if liveness == Liveness::Dead {
            return;
        }
        match used.kind {
            UseKind::Call(callee) => self.follow_call(
                Step {
                    caller: function,
                    call: used.span,
                    callee,
                },
                demand,
            ),
            UseKind::Read(id) | UseKind::Write(id) => self.use_global(id, function, liveness),
            _ => {}
        }
        self.reach.uses.push(Reached {
            used,
            function,
            liveness,
        });
    }

    fn follow_call(&mut self, step: Step, demand: Demand) {
        let known = self.reach.visited.get(&step.callee).copied();
        if known.is_none() {
            self.reach.first_calls.insert(step.callee, step);
        }
        let before = known.unwrap_or_default();
        let now = Demand {
            runs: before.runs.max(demand.runs),
            result: before.result.max(demand.result),
        };
        if now != before {
            self.reach.visited.insert(step.callee, now);
            self.waiting.push(step.callee);
        }
    }

    fn use_global(&mut self, id: VariableId, function: FunctionId, liveness: Liveness) {
        let known = self.reach.globals.entry(id).or_default();
        if *known >= liveness {
            return;
        }
        let is_new = std::mem::replace(known, liveness) == Liveness::Dead;
        if is_new && !self.keeps_all {
            self.follow_initializer(id, function, Liveness::Maybe);
        }
        if let Some(block) = self.model[id].block {
            self.use_global(block, function, liveness);
        }
    }

    fn follow_initializer(&mut self, id: VariableId, function: FunctionId, liveness: Liveness) {
        for used in flow::initializer_uses(self.model, &self.model[id]) {
            self.record(used, function, Demand::of(liveness));
        }
    }
}
