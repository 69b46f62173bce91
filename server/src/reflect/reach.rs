//! Follows calls from an entry point, and judges what an optimizer would keep.
//!
//! DXC drops dead code before it checks stages, shader models and bindings, so only what surely
//! survives may cause an error. glslang keeps all that `main` can call.

use rustc_hash::FxHashMap;

use super::entry::EntryPoint;
use crate::sema::{FunctionId, Guard, Model, Sink, Use, UseKind, VariableId};
use crate::source::Span;
use crate::tables::modes::Modes;
use crate::tables::words::Qualifiers;
use crate::unit::Unit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Liveness {
    #[default]
    Dead,
    Maybe,
    Sure,
}

#[derive(Clone, Copy)]
pub struct Reached<'a> {
    pub used: &'a Use,
    pub function: FunctionId,
    pub liveness: Liveness,
}

pub struct Reach<'a> {
    pub entry: EntryPoint,
    /// Without reads and writes of locals. A use may come twice, surer the second time.
    pub uses: Vec<Reached<'a>>,
    /// Each global that is used, with its first use.
    pub globals: FxHashMap<VariableId, (Span, Liveness)>,
    /// For each function reached, its caller and the call.
    callers: FxHashMap<FunctionId, (FunctionId, Span)>,
    /// How sure it is that each function runs, and that its result counts.
    visited: FxHashMap<FunctionId, (Liveness, Liveness)>,
    /// While it is being found: for each variable, how sure it is that a read of it counts.
    reads: Vec<Liveness>,
    model: &'a Model,
    keeps_all: bool,
}

impl<'a> Reach<'a> {
    pub fn of(unit: &'a Unit, entry: EntryPoint) -> Reach<'a> {
        let (model, keeps_all) = (unit.model(), unit.dialect().is_glsl());
        let (globals, callers, visited) = Default::default();
        let reads = vec![Liveness::Dead; model.variables.len()];
        let mut reach = Reach {
            entry,
            uses: Vec::new(),
            globals,
            callers,
            visited,
            reads,
            model,
            keeps_all,
        };
        let mut waiting: Vec<FunctionId> = entry
            .patch_function(model)
            .into_iter()
            .chain([entry.function])
            .collect();
        reach.visited.extend(
            waiting
                .iter()
                .map(|&function| (function, (Liveness::Sure, Liveness::Sure))),
        );
        for (_, variable) in model.global_variables().take_while(|_| keeps_all) {
            variable.details().initializer.iter().for_each(|used| {
                reach.record(
                    used,
                    entry.function,
                    Liveness::Sure,
                    Liveness::Sure,
                    &mut waiting,
                )
            });
        }
        while let Some(function) = waiting.pop() {
            reach.visit(function, &mut waiting);
        }
        Reach {
            reads: Vec::new(),
            ..reach
        }
    }

    pub fn reaches(&self, function: FunctionId) -> bool {
        self.visited.contains_key(&function)
    }

    pub fn functions(&self) -> Vec<FunctionId> {
        let mut functions: Vec<FunctionId> = self.visited.keys().copied().collect();
        functions.sort_unstable();
        functions
    }

    /// The calls that lead from the entry point to the function, each with the function that it calls.
    pub fn path_to(&self, function: FunctionId) -> Vec<(Span, FunctionId)> {
        let step = |callee: FunctionId| {
            self.callers
                .get(&callee)
                .map(|&(caller, call)| (caller, call, callee))
        };
        let mut path: Vec<(Span, FunctionId)> =
            std::iter::successors(step(function), |&(caller, ..)| step(caller))
                .map(|(_, call, callee)| (call, callee))
                .collect();
        path.reverse();
        path
    }

    fn visit(&mut self, function: FunctionId, waiting: &mut Vec<FunctionId>) {
        let (model, (runs, result)) = (self.model, self.visited[&function]);
        let (uses, is_entry) = (
            model[function].uses(),
            !self.callers.contains_key(&function),
        );
        let keeps_all = self.keeps_all;
        let kept = |used: &Use| match used.guard {
            _ if keeps_all => Liveness::Sure,
            Guard::Kept => runs,
            Guard::Parameter if is_entry => runs,
            Guard::Parameter | Guard::Unsure => Liveness::Maybe,
            Guard::Dead => Liveness::Dead,
        };
        let liveness = |used: &Use, reads: &[Liveness]| {
            let needed = match used.sink {
                _ if keeps_all => Liveness::Sure,
                Sink::Effect => Liveness::Sure,
                Sink::Result => result,
                Sink::Dropped => Liveness::Dead,
                Sink::Local(id) => {
                    let escapes = model[id].is(Qualifiers::OUT)
                        || !model[id].mode.intersects(Modes::LOCAL | Modes::PARAMETER);
                    let read = if escapes {
                        Liveness::Sure
                    } else {
                        reads[id.0 as usize]
                    };
                    // Only a part of a struct may be read, and a caller may ignore what escapes.
                    if is_entry || !escapes && model[id].ty.numeric().is_some() {
                        read
                    } else {
                        read.min(Liveness::Maybe)
                    }
                }
            };
            needed.min(kept(used))
        };
        let mut reads = std::mem::take(&mut self.reads);
        // Values flow forward, except in loops, for which a second pass is nearly always enough.
        for used in uses
            .iter()
            .rev()
            .chain(uses.iter().rev())
            .filter(|_| !keeps_all)
        {
            match used.kind {
                UseKind::Read(VariableId(id)) if reads[id as usize] < Liveness::Sure => {
                    reads[id as usize] = reads[id as usize].max(liveness(used, &reads));
                }
                _ => {}
            }
        }
        let is_local = |id: VariableId| model[id].mode.intersects(Modes::LOCAL | Modes::PARAMETER);
        let matters = |used: &&Use| !matches!(used.kind, UseKind::Read(id) | UseKind::Write(id) if is_local(id));
        for used in uses.iter().filter(matters) {
            self.record(used, function, kept(used), liveness(used, &reads), waiting);
        }
        self.reads = reads;
    }

    fn record(
        &mut self,
        used: &'a Use,
        function: FunctionId,
        kept: Liveness,
        liveness: Liveness,
        waiting: &mut Vec<FunctionId>,
    ) {
        let model = self.model;
        match used.kind {
            UseKind::Call(callee) if kept > Liveness::Dead => {
                let known = self.visited.get(&callee).copied();
                let now = known.map_or((kept, liveness), |(runs, result)| {
                    (runs.max(kept), result.max(liveness))
                });
                if known.is_none() {
                    self.callers.insert(callee, (function, used.span));
                }
                if known != Some(now) {
                    self.visited.insert(callee, now);
                    waiting.push(callee);
                }
                return self.uses.push(Reached {
                    used,
                    function,
                    liveness: kept,
                });
            }
            _ if liveness == Liveness::Dead => return,
            UseKind::Read(id) | UseKind::Write(id) => {
                for id in std::iter::once(id).chain(model[id].block) {
                    let is_new = !self.globals.contains_key(&id);
                    let known = self.globals.entry(id).or_insert((used.span, liveness));
                    known.1 = known.1.max(liveness);
                    let is_followed = is_new && !self.keeps_all;
                    for inner in model[id]
                        .details()
                        .initializer
                        .iter()
                        .take_while(|_| is_followed)
                    {
                        self.record(inner, function, Liveness::Maybe, Liveness::Maybe, waiting);
                    }
                }
            }
            _ => {}
        }
        self.uses.push(Reached {
            used,
            function,
            liveness,
        });
    }
}
