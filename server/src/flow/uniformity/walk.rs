//! The cells of one function, and what its conditions and exits do to them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::variation::{Cause, CauseId, CauseKind};
use super::{Launch, Lookup, Made, Outcome, Step, Variation};
use crate::flow::Flow;
use crate::flow::cells::{Place, Root};
use crate::flow::paths::{self, Analysis, Junction, Paths};
use crate::preprocess::Kind;
use crate::sema::{Body, Definition, ExprId, ExprKind, StmtId, VariableId};
use crate::source::Span;
use crate::syntax::Tokens;
use crate::tables::modes::Modes;
use crate::tables::spreads::Spread;

/// A cell's value, with which write it comes from. Two are equal whatever that is.
#[derive(Clone, Copy, Default)]
pub(super) struct Held {
    pub value: Variation,
    version: u32,
}

impl PartialEq for Held {
    fn eq(&self, other: &Held) -> bool {
        self.value == other.value
    }
}

pub(super) struct Walk<'f, 'a> {
    pub flow: &'f Flow<'a>,
    pub body: &'a Body,
    pub launch: Launch,
    pub paths: Paths<'a, Held, Variation>,
    pub outcome: Outcome,
    first_cells: FxHashMap<Root, usize>,
    versions: u32,
    /// The inputs' cells at the exits so far, and what has decided between those.
    exits: Option<(Vec<Held>, Variation)>,
}

impl<'a> Flow<'a> {
    /// What a function takes from its caller and may hand back.
    pub(super) fn inputs(&self, body: &'a Body) -> Vec<Place> {
        let parameters = body
            .function
            .iter()
            .flat_map(|&id| &self.model[id].parameters);
        let summaries = self.summaries(body);
        let variables = parameters.chain(&summaries.touched.privates);
        let whole = |&id: &VariableId| self.layouts.whole(Root::Variable(id), self.model[id].ty);
        variables
            .map(whole)
            .chain(self.layouts.this(body))
            .collect()
    }
}

pub(super) fn summarize<'a>(
    flow: &Flow<'a>,
    body: &'a Body,
    launch: Launch,
    inputs: &[Variation],
) -> Option<Outcome> {
    let outcome = Outcome {
        traits: flow.traits(body),
        inputs: Vec::with_capacity(inputs.len()),
        values: vec![Variation::UNKNOWN; body.exprs().len()],
        calls: vec![Made::default(); body.calls.len()],
        ..Outcome::default()
    };
    let mut walk = Walk {
        flow,
        body,
        launch,
        paths: Paths::new(body),
        outcome,
        first_cells: FxHashMap::default(),
        versions: 0,
        exits: None,
    };
    for place in flow.inputs(body) {
        walk.add_input(&place, inputs)?;
    }
    paths::function(&mut walk);
    (!walk.paths.has_given_up()).then(|| walk.finish())
}

impl Walk<'_, '_> {
    fn add_input(&mut self, place: &Place, inputs: &[Variation]) -> Option<()> {
        let model = self.flow.model;
        self.first_cells
            .insert(place.root, self.outcome.inputs.len());
        for leaf in self.flow.layouts.leaves(place.ty) {
            let position = self.outcome.inputs.len();
            let at = leaf
                .field
                .or(place.variable())
                .map_or(Span::default(), |named| model[named].span);
            let given = Variation {
                cause: None,
                ..*inputs.get(position)?
            };
            let value = self.caused(given, at, CauseKind::Input(position, place.variable()));
            self.outcome.inputs.push(value);
            self.paths.state.add([Held { value, version: 0 }]);
        }
        Some(())
    }

    pub fn caused(&mut self, value: Variation, at: Span, kind: CauseKind) -> Variation {
        if !value.needs_cause() {
            return value;
        }
        let cause = Some(CauseId::at(self.outcome.causes.len()));
        self.outcome.causes.push(Cause {
            at,
            kind,
            from: value.cause,
        });
        Variation { cause, ..value }
    }

    pub fn cells_of(&self, place: &Place) -> Option<Range<usize>> {
        let first = self.first_cells.get(&place.root)?;
        Some(first + place.cells.start..first + place.cells.end)
    }

    pub fn set(&mut self, cell: usize, value: Variation) {
        self.versions += 1;
        self.paths.state.set(
            cell,
            Held {
                value,
                version: self.versions,
            },
        );
    }

    pub fn note_lookup(&mut self, resource: ExprId, index: ExprId) {
        let model = self.flow.model;
        let parameter = self.body.function.and_then(|id| {
            let ExprKind::Variable(variable) = self.body[self.body.unconverted(index)].kind else {
                return None;
            };
            let position = model[id]
                .parameters
                .iter()
                .position(|&parameter| parameter == variable)?;
            model[id].result.as_object().map(|_| position)
        });
        match parameter {
            Some(position) => self.outcome.picks_by = Some(position),
            None => self.outcome.lookups.push(Lookup { resource, index }),
        }
    }

    fn finish(mut self) -> Outcome {
        let exits = self.exits.map(|(cells, _)| cells).unwrap_or_default();
        self.outcome.outputs = exits
            .iter()
            .map(|held| (held.version > 0).then_some(held.value))
            .collect();
        self.outcome
            .lookups
            .sort_by_key(|lookup| lookup.index.index());
        self.outcome.lookups.dedup();
        self.outcome.causes.shrink_to_fit();
        self.outcome
    }

    fn joined(&mut self, one: Held, other: Held, test: Variation) -> Held {
        if one.version == other.version {
            return one;
        }
        self.versions += 1;
        Held {
            value: one.value.with(other.value).with(test),
            version: self.versions,
        }
    }
}

impl<'a> Analysis<'a> for Walk<'_, 'a> {
    type Value = Held;
    type Test = Variation;

    const MOST_PASSES: usize = 8;
    const MAY_SKIP_LOOPS: bool = true;

    fn paths(&mut self) -> &mut Paths<'a, Held, Variation> {
        &mut self.paths
    }

    fn evaluate(&mut self, expr: ExprId) {
        self.value(expr);
    }

    fn test(&mut self, expr: ExprId) -> Variation {
        let value = self.value(expr).derived();
        self.caused(
            value,
            self.body.site(expr).span(),
            CauseKind::Step(Step::Condition),
        )
    }

    fn define(
        &mut self,
        Definition {
            variable,
            initializer,
        }: Definition,
    ) {
        let declared = &self.flow.model[variable];
        if declared.mode != Modes::LOCAL {
            return;
        }
        let place = self
            .flow
            .layouts
            .whole(Root::Variable(variable), declared.ty);
        let blank = std::iter::repeat_n(Held::default(), place.cells.len());
        let first = *self
            .first_cells
            .entry(place.root)
            .or_insert_with(|| self.paths.state.add(blank));
        for cell in first..first + place.cells.len() {
            self.paths.state.declare(cell, Held::default());
        }
        if let Some(initializer) = initializer {
            self.assign(&place, initializer, Variation::default(), declared.span);
        }
    }

    fn join(&mut self, one: Held, other: Held, junction: Junction<Variation>) -> Held {
        self.joined(one, other, junction.test)
    }

    fn leave(&mut self, value: Option<ExprId>, _: Tokens) {
        let values = value.map(|value| self.cells(value)).unwrap_or_default();
        let control = self.paths.control();
        self.outcome
            .result
            .resize(values.len(), Variation::default());
        for (result, value) in self.outcome.result.iter_mut().zip(values) {
            *result = result.with(value).with(control);
        }
        let count = self.outcome.inputs.len();
        let mut cells: Vec<Held> = (0..count).map(|cell| self.paths.state[cell]).collect();
        let mut decided = control;
        if let Some((earlier, their_control)) = self.exits.take() {
            decided = decided.with(their_control);
            for (cell, earlier) in cells.iter_mut().zip(earlier) {
                *cell = self.joined(*cell, earlier, decided);
            }
        }
        self.exits = Some((cells, decided));
    }

    /// Under `if (index == WaveReadLaneFirst(index))`, the index is the same in the wave.
    fn assume(&mut self, condition: ExprId, holds: bool) {
        let body = self.body;
        let ExprKind::Binary {
            operator,
            left,
            right,
        } = body[body.unconverted(condition)].kind
        else {
            return;
        };
        if operator != if holds { Kind::Equal } else { Kind::NotEqual } {
            return;
        }
        for (one, other) in [(left, right), (right, left)] {
            let shared = self.outcome.values[other.index()];
            let place = self.flow.layouts.place(body, body.unconverted(one));
            if shared.spread() == Spread::Wave
                && let Some(place) = place.filter(|place| {
                    place.picked.is_none() && !place.is_vague && place.cells.len() == 1
                })
                && let Some(cells) = self.cells_of(&place)
                && self.paths.state[cells.start].value.spread() > Spread::Wave
            {
                self.set(cells.start, shared);
            }
        }
    }

    fn after_jump(&mut self, test: Variation, jump: Option<StmtId>) -> Variation {
        let Some(jump) = jump else {
            return Variation::default();
        };
        self.caused(
            test,
            self.body.span(self.body[jump].tokens.first),
            CauseKind::Step(Step::Jump),
        )
    }
}
