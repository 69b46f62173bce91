//! Shared memory that one thread writes and another reads, with no barrier between.

mod address;

use std::rc::Rc;

use address::{Address, Frame, Sum};
use rustc_hash::FxHashMap;

use super::cells::visit_indices;
use super::paths::{self, Analysis, Junction, Paths, Test, evaluate_parts};
use super::uniformity::Uniformity;
use super::{Flow, Traits};
use crate::sema::{Access, Call, CallId, Definition, ExprId, ExprKind, VariableId};
use crate::source::Span;
use crate::tables::modes::Modes;
use crate::tables::signature::Effects;
use crate::tables::spreads::Spread;

/// Of one variable, since the last barrier. With more, the read may be of any, and no claim is made.
const MOST_WRITES: usize = 16;
/// It holds the time of the last barrier, as a write of nothing.
const BARRIER_CELL: usize = 0;

pub struct Race {
    pub variable: VariableId,
    pub written: Span,
    pub read: Span,
}

/// A read or a write.
struct Touch {
    time: u32,
    at: Span,
    address: Address,
    is_atomic: bool,
    control: Control,
}

#[derive(Clone, Default)]
struct Writes(Vec<Rc<Touch>>);

/// Two passes of a loop are always wanted, so only the empty are equal.
impl PartialEq for Writes {
    fn eq(&self, other: &Writes) -> bool {
        self.0.is_empty() && other.0.is_empty()
    }
}

/// Which threads get to some text.
#[derive(Clone, Copy, Default, PartialEq)]
struct Control {
    /// Among which it is the same whether they do.
    spread: Spread,
    /// The last condition such as `lane < half`, by its position among the bounds.
    bound: Option<usize>,
}

impl Test for Control {
    fn and(self, other: Control) -> Control {
        Control {
            spread: self.spread.max(other.spread),
            bound: self.bound.max(other.bound),
        }
    }
}

struct Walk<'f, 'a> {
    flow: &'f Flow<'a>,
    paths: Paths<'a, Writes, Control>,
    frame: Rc<Frame<'f>>,
    threads: i64,
    cells: FxHashMap<VariableId, usize>,
    bounds: Vec<Sum>,
    time: u32,
    races: Vec<Race>,
}

impl<'a> Flow<'a> {
    /// The first for each variable.
    pub fn races(&self, uniformity: &Uniformity<'a>) -> Vec<Race> {
        let body = uniformity.body;
        let Some(threads) = uniformity
            .launch
            .threads()
            .filter(|_| self.traits(body).contains(Traits::USES_SHARED))
        else {
            return Vec::new();
        };
        let mut walk = Walk {
            flow: self,
            paths: Paths::new(body),
            frame: Rc::new(Frame::new(self.model, body, &uniformity.outcome, None)),
            threads,
            cells: FxHashMap::default(),
            bounds: Vec::new(),
            time: 0,
            races: Vec::new(),
        };
        walk.paths.state.add([Writes::default()]);
        paths::function(&mut walk);
        // It walks in order, so what it found before giving up holds.
        walk.races
    }
}

impl<'f, 'a: 'f> Walk<'f, 'a> {
    fn touch(&mut self, at: Span, address: Address, is_atomic: bool) -> Rc<Touch> {
        self.time += 1;
        Rc::new(Touch {
            time: self.time,
            at,
            address,
            is_atomic,
            control: self.paths.control(),
        })
    }

    fn barrier(&mut self) {
        let now = self.touch(Span::default(), Address::default(), false);
        self.paths.state.set(BARRIER_CELL, Writes(vec![now]));
    }

    fn call(&mut self, id: CallId, call: &Call) {
        let body = self.paths.body;
        let is_atomic = call.has_effects(Effects::ATOMIC);
        for (position, &argument) in call
            .receiver
            .iter()
            .chain(&body[call.arguments])
            .enumerate()
        {
            if !(is_atomic && position == 0 && self.access(argument, true)) {
                self.evaluate(argument);
            }
        }
        if call.builtin().is_some() {
            if call.has_effects(Effects::WAITS) {
                self.barrier();
            }
            return;
        }
        let Some((callee, outcome)) = self
            .flow
            .callee(call)
            .zip(self.frame.outcome.of_call(id.index()))
        else {
            return self.barrier();
        };
        if self
            .flow
            .traits(callee)
            .intersects(Traits::USES_SHARED | Traits::WAITS)
        {
            let frame = Frame::new(
                self.flow.model,
                callee,
                outcome,
                Some((self.frame.clone(), id)),
            );
            let caller = std::mem::replace(&mut self.frame, Rc::new(frame));
            paths::inline(self, callee);
            self.frame = caller;
        }
    }

    /// Returns false if the expression is no place in shared memory.
    fn access(&mut self, id: ExprId, is_atomic: bool) -> bool {
        let body = self.paths.body;
        let Some(place) = self.flow.layouts.place(body, id) else {
            return false;
        };
        let Some(variable) = place
            .variable()
            .filter(|&id| self.flow.model[id].mode == Modes::SHARED)
        else {
            return false;
        };
        visit_indices(body, id, &mut |index| self.evaluate(index));
        let touch = self.touch(
            body.site(id).span(),
            self.frame.address(id, &place),
            is_atomic,
        );
        let cell = *self
            .cells
            .entry(variable)
            .or_insert_with(|| self.paths.state.add([Writes::default()]));
        let mut pending = self.pending(cell);
        if body[id].access != Access::Write || is_atomic {
            self.check(variable, &pending, &touch);
        }
        if (body[id].access != Access::Read || is_atomic) && pending.len() <= MOST_WRITES {
            pending.push(touch);
            self.paths.state.set(cell, Writes(pending));
        }
        true
    }

    fn pending(&self, cell: usize) -> Vec<Rc<Touch>> {
        let last_barrier = self.paths.state[BARRIER_CELL]
            .0
            .iter()
            .map(|barrier| barrier.time)
            .max();
        let writes = self.paths.state[cell].0.iter();
        writes
            .filter(|write| Some(write.time) > last_barrier)
            .cloned()
            .collect()
    }

    fn check(&mut self, variable: VariableId, pending: &[Rc<Touch>], read: &Touch) {
        let reads_own =
            |write: &Rc<Touch>| write.address.is_per_thread() && write.address == read.address;
        if pending.len() > MOST_WRITES
            || pending.iter().any(reads_own)
            || self.races.iter().any(|race| race.variable == variable)
        {
            return;
        }
        if let Some(write) = pending
            .iter()
            .find(|write| self.is_of_another_thread(write, read))
        {
            self.races.push(Race {
                variable,
                written: write.at,
                read: read.at,
            });
        }
    }

    fn is_of_another_thread(&self, write: &Touch, read: &Touch) -> bool {
        let all_read = read.control.spread <= Spread::Workgroup;
        if write.is_atomic && read.is_atomic {
            return false;
        }
        if write.address.is_fixed() {
            let is_by_some =
                write.control.spread == Spread::Thread || write.is_atomic && self.threads > 1;
            return is_by_some && all_read && write.address == read.address;
        }
        let bound = write.control.bound.map(|position| &self.bounds[position]);
        let is_beyond_writers = write.control.bound == read.control.bound
            && bound.is_some_and(|bound| write.address.is_apart(&read.address, bound));
        !is_beyond_writers
            && write
                .address
                .is_neighbour(&read.address, self.threads, all_read)
    }
}

impl<'f, 'a: 'f> Analysis<'a> for Walk<'f, 'a> {
    type Value = Writes;
    type Test = Control;

    const MOST_PASSES: usize = 2;

    fn paths(&mut self) -> &mut Paths<'a, Writes, Control> {
        &mut self.paths
    }

    fn evaluate(&mut self, id: ExprId) {
        let body = self.paths.body;
        match body[id].kind {
            ExprKind::Call(call) => self.call(call, &body[call]),
            ExprKind::Hole(_) => self.barrier(),
            ExprKind::Compound { target, source, .. } => {
                self.evaluate(source);
                self.evaluate(target);
            }
            _ if self.access(id, false) => {}
            _ => evaluate_parts(self, id),
        }
    }

    fn test(&mut self, expr: ExprId) -> Control {
        self.evaluate(expr);
        let bound = self.frame.bound(expr).map(|bound| {
            self.bounds.push(bound);
            self.bounds.len() - 1
        });
        Control {
            spread: self.frame.outcome.spread_of(expr),
            bound,
        }
    }

    fn define(&mut self, definition: Definition) {
        if let Some(initializer) = definition.initializer {
            self.evaluate(initializer);
        }
    }

    fn join(
        &mut self,
        Writes(mut all): Writes,
        Writes(other): Writes,
        _: Junction<Control>,
    ) -> Writes {
        all.extend(other);
        all.sort_by_key(|write| std::cmp::Reverse(write.time));
        all.dedup_by_key(|write| write.time);
        all.truncate(MOST_WRITES + 1);
        Writes(all)
    }
}
