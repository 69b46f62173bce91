//! The outputs of a geometry shader that are not set again after a vertex is emitted.

use rustc_hash::FxHashMap;

use super::cells::{Root, visit_indices};
use super::paths::{self, Analysis, Junction, Paths, evaluate_parts};
use super::{Flow, Traits};
use crate::sema::{Access, Body, Call, Definition, ExprId, ExprKind, VariableId};
use crate::source::Span;
use crate::tables::modes::Modes;
use crate::tables::signature::Effects;

pub struct StaleOutput {
    /// Of the expression that sets it.
    pub written: Span,
    /// The call that uses that value up.
    pub spent: Span,
    /// The one that emits a vertex without a new value.
    pub emitted: Span,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Freshness {
    #[default]
    Unwritten,
    Fresh(Span),
    Spent {
        written: Span,
        by: Span,
    },
}

struct Walk<'f, 'a> {
    flow: &'f Flow<'a>,
    paths: Paths<'a, Freshness, ()>,
    /// By the variable, and the position among its own cells.
    cells: FxHashMap<(VariableId, usize), usize>,
    stale: FxHashMap<usize, StaleOutput>,
    /// A vertex goes to one of several streams, and so needs only that one's outputs.
    has_streams: bool,
}

impl<'a> Flow<'a> {
    /// Of an entry point's body. The first for each output.
    pub fn stale_outputs(&self, body: &'a Body) -> Vec<StaleOutput> {
        if !self.can_follow(body)
            || !self
                .traits(body)
                .contains(Traits::EMITS_VERTEX | Traits::USES_OUTPUT)
        {
            return Vec::new();
        }
        let mut walk = Walk {
            flow: self,
            paths: Paths::new(body),
            cells: FxHashMap::default(),
            stale: FxHashMap::default(),
            has_streams: false,
        };
        paths::function(&mut walk);
        if walk.has_streams || walk.paths.has_given_up() {
            return Vec::new();
        }
        let mut stale: Vec<StaleOutput> = walk.stale.into_values().collect();
        stale.sort_by_key(|output| (output.emitted, output.written));
        stale
    }
}

impl<'a> Walk<'_, 'a> {
    fn call(&mut self, call: &Call) {
        let body = self.paths.body;
        if call.has_effects(Effects::EMITS_VERTEX) {
            self.has_streams |= !body[call.arguments].is_empty();
            return self.emit(body.site(call.expr).span());
        }
        let concerns = Traits::EMITS_VERTEX | Traits::USES_OUTPUT;
        if let Some(callee) = self
            .flow
            .callee(call)
            .filter(|callee| self.flow.traits(callee).intersects(concerns))
        {
            paths::inline(self, callee);
        }
    }

    fn emit(&mut self, emitted: Span) {
        for cell in 0..self.cells.len() {
            match self.paths.state[cell] {
                Freshness::Unwritten => {}
                Freshness::Fresh(written) => self.paths.state.set(
                    cell,
                    Freshness::Spent {
                        written,
                        by: emitted,
                    },
                ),
                Freshness::Spent { written, by } => {
                    self.stale.entry(cell).or_insert(StaleOutput {
                        written,
                        spent: by,
                        emitted,
                    });
                }
            }
        }
    }
}

impl<'a> Analysis<'a> for Walk<'_, 'a> {
    type Value = Freshness;
    type Test = ();

    const MOST_PASSES: usize = 2;

    fn paths(&mut self) -> &mut Paths<'a, Freshness, ()> {
        &mut self.paths
    }

    fn evaluate(&mut self, id: ExprId) {
        let body = self.paths.body;
        let Some(place) = self.flow.layouts.place(body, id) else {
            evaluate_parts(self, id);
            if let ExprKind::Call(call) = body[id].kind {
                self.call(&body[call]);
            }
            return;
        };
        visit_indices(body, id, &mut |index| self.evaluate(index));
        let Root::Variable(variable) = place.root else {
            return;
        };
        if body[id].access == Access::Read || self.flow.model[variable].mode != Modes::OUTPUT {
            return;
        }
        for position in place.cells {
            let cell = *self
                .cells
                .entry((variable, position))
                .or_insert_with(|| self.paths.state.add([Freshness::Unwritten]));
            self.paths
                .state
                .set(cell, Freshness::Fresh(body.site(id).span()));
        }
    }

    fn test(&mut self, expr: ExprId) {
        self.evaluate(expr);
    }

    fn define(&mut self, definition: Definition) {
        if let Some(initializer) = definition.initializer {
            self.evaluate(initializer);
        }
    }

    /// At a loop's start, the pass before has surely spent it. A branch that sets it may be the one that emits.
    fn join(&mut self, one: Freshness, other: Freshness, junction: Junction<()>) -> Freshness {
        let is_of_loop = junction.kind == paths::JunctionKind::Loop;
        match (one, other) {
            (Freshness::Unwritten, only) | (only, Freshness::Unwritten) => only,
            (spent @ Freshness::Spent { .. }, _) | (_, spent @ Freshness::Spent { .. })
                if is_of_loop =>
            {
                spent
            }
            (fresh @ Freshness::Fresh(_), _) | (_, fresh) => fresh,
        }
    }
}
