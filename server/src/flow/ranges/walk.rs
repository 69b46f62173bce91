//! Follows ranges through a function's variables and operators.

use rustc_hash::{FxHashMap, FxHashSet};

use super::counter::counter_of;
use super::{Demand, Excess, ExcessKind, Range, Ranges};
use crate::flow::Flow;
use crate::flow::paths::{self, Analysis, Choice, Junction, Paths};
use crate::preprocess::Kind;
use crate::sema::{Body, Definition, ExprId, ExprKind, Length, Loop, Type, VariableId};
use crate::syntax::{TokenId, Tokens};
use crate::tables::maths::Domain;
use crate::tables::modes::Modes;
use crate::tables::numeric::{Class, Scalar};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Known {
    #[default]
    Nothing,
    Range(Range),
    /// A vector of length 1.
    Unit,
    /// The parameter at this position, as it was passed.
    Parameter(usize),
}

impl Known {
    pub fn range(self) -> Option<Range> {
        match self {
            Known::Range(range) => Some(range),
            _ => None,
        }
    }
}

impl From<Option<Range>> for Known {
    fn from(range: Option<Range>) -> Known {
        range.map_or(Known::Nothing, Known::Range)
    }
}

pub(super) struct Walk<'f, 'a> {
    pub flow: &'f Flow<'a>,
    pub body: &'a Body,
    paths: Paths<'a, Known, ()>,
    cells: FxHashMap<VariableId, usize>,
    /// For each variable, where it is written, in the order of the text.
    writes: FxHashMap<VariableId, Vec<Tokens>>,
    /// The sources of the ranges that a condition has looked at, and may have narrowed.
    tested_sources: FxHashSet<ExprId>,
    tested_parameters: FxHashSet<usize>,
    is_in_test: bool,
    /// A later pass of a loop knows better, and takes an entry back.
    excesses: FxHashMap<ExprId, Excess>,
    demands: Vec<(usize, Demand)>,
    results: Vec<Known>,
}

pub(super) fn summarize<'a>(flow: &Flow<'a>, body: &'a Body) -> Option<Ranges> {
    let mut walk = Walk {
        flow,
        body,
        paths: Paths::new(body),
        cells: FxHashMap::default(),
        writes: FxHashMap::default(),
        tested_sources: FxHashSet::default(),
        tested_parameters: FxHashSet::default(),
        is_in_test: false,
        excesses: FxHashMap::default(),
        demands: Vec::new(),
        results: Vec::new(),
    };
    for (position, &parameter) in flow.model[body.function?].parameters.iter().enumerate() {
        walk.declare(parameter, Known::Parameter(position));
    }
    paths::function(&mut walk);
    let mut excesses: Vec<Excess> = walk.excesses.into_values().collect();
    excesses.sort_by_key(|excess| excess.at.index());
    let result = match walk.results[..] {
        [only] => only.range(),
        _ => None,
    };
    (!walk.paths.has_given_up()).then_some(Ranges {
        excesses,
        result,
        demands: walk.demands,
    })
}

impl Walk<'_, '_> {
    fn declare(&mut self, variable: VariableId, known: Known) {
        let cell = *self
            .cells
            .entry(variable)
            .or_insert_with(|| self.paths.state.add([known]));
        self.paths.state.declare(cell, known);
    }

    pub(super) fn value(&mut self, id: ExprId) -> Known {
        let known = self.value_of_its_kind(id);
        match known {
            Known::Range(range) if self.is_in_test => self.tested_sources.insert(range.source),
            Known::Parameter(position) if self.is_in_test => {
                self.tested_parameters.insert(position)
            }
            _ => false,
        };
        known
    }

    fn value_of_its_kind(&mut self, id: ExprId) -> Known {
        let body = self.body;
        if let Some(range) = Range::of_constant(body[id].value, id) {
            return Known::Range(range);
        }
        if let Some(choice) = Choice::of(body, id) {
            choice.walk(self, Self::evaluate);
            return Known::Nothing;
        }
        match body[id].kind {
            ExprKind::Variable(variable) => self
                .cells
                .get(&variable)
                .map_or(Known::Nothing, |&cell| self.paths.state[cell]),
            ExprKind::Swizzle { base, .. } => match self.value(base) {
                Known::Unit => Known::Range(Range::possible(-1.0, 1.0, base)),
                other => other.range().into(),
            },
            ExprKind::Convert(operand) | ExprKind::Cast { operand, .. } => {
                self.converted(operand, body[id].ty)
            }
            ExprKind::Construct(arguments) if body[arguments].len() == 1 => {
                self.converted(body[arguments][0], body[id].ty)
            }
            ExprKind::Unary {
                operator: Kind::Minus,
                operand,
            } => match self.value(operand) {
                Known::Unit => Known::Unit,
                other => Self::arithmetic(
                    other.range().and_then(|range| range.mapped(|value| -value)),
                    body[id].ty,
                ),
            },
            ExprKind::Binary {
                operator,
                left,
                right,
            } => self.binary(operator, left, right, body[id].ty),
            ExprKind::Assign { target, source } => {
                let known = self.value(source);
                self.value(target);
                self.write(target, known)
            }
            ExprKind::Compound {
                operator,
                target,
                source,
                ..
            } => {
                let known = self.binary(operator, target, source, body[id].ty);
                self.write(target, known)
            }
            ExprKind::Step { target, .. } => self.write(target, Known::Nothing),
            ExprKind::Index { base, index } => self.index(base, index),
            ExprKind::Call(call) => self.call(&body[call]),
            ExprKind::Hole(parts) => {
                for &part in &body[parts] {
                    self.value(part);
                    self.write(part, Known::Nothing);
                }
                Known::Nothing
            }
            _ => {
                body.visit_parts(id, &mut |part| self.evaluate(part));
                Known::Nothing
            }
        }
    }

    /// An unsigned number wraps where ours would be negative.
    fn arithmetic(range: Option<Range>, ty: Type) -> Known {
        let is_unsigned = ty.scalar().is_some_and(Scalar::is_unsigned);
        let is_matrix = ty.shape().is_none_or(|shape| shape.is_matrix());
        range
            .filter(|range| !is_matrix && (!is_unsigned || range.low >= -1.0))
            .into()
    }

    fn converted(&mut self, operand: ExprId, to: Type) -> Known {
        let known = self.value(operand);
        let from = self.body[operand].ty;
        let is_unsigned = |ty: Type| ty.scalar().is_some_and(Scalar::is_unsigned);
        match (known, to.scalar().map(Scalar::class)) {
            (Known::Range(range), _) if range.low < 0.0 && is_unsigned(from) => Known::Nothing,
            (Known::Range(range), Some(Class::Float)) => Self::arithmetic(Some(range), to),
            (Known::Range(range), Some(Class::Signed | Class::Unsigned))
                if from.scalar().is_some_and(Scalar::is_integer) =>
            {
                Self::arithmetic(Some(range), to)
            }
            (Known::Unit | Known::Parameter(_), Some(Class::Float))
                if from.shape() == to.shape() =>
            {
                known
            }
            _ => Known::Nothing,
        }
    }

    fn binary(&mut self, operator: Kind, left: ExprId, right: ExprId, ty: Type) -> Known {
        let (one, other) = (self.value(left), self.value(right));
        let Some(scalar) = ty.scalar() else {
            return Known::Nothing;
        };
        if matches!(operator, Kind::ShiftLeft | Kind::ShiftRight) && !scalar.is_literal() {
            let allowed = Domain {
                low: 0.0,
                high: f64::from(scalar.bits()) - 1.0,
            };
            self.demand(right, other, allowed, ExcessKind::Shift(scalar.bits()));
        }
        if operator == Kind::Star && self.are_same(left, right) {
            let square = one
                .range()
                .and_then(Range::magnitude)
                .and_then(|size| size.mapped(|value| value * value));
            return Self::arithmetic(square, ty);
        }
        let ranges = one.range().zip(other.range());
        Self::arithmetic(
            ranges.and_then(|(one, other)| one.binary(operator, other, scalar.is_integer())),
            ty,
        )
    }

    /// By their tokens.
    pub(super) fn are_same(&self, one: ExprId, other: ExprId) -> bool {
        let tree = &self.body.origin.tree;
        let [one, other] = [one, other]
            .map(|expr| self.body[expr].tokens)
            .map(|Tokens { first, last }| (first.0..=last.0).map(TokenId));
        one.size_hint() == other.size_hint()
            && one
                .zip(other)
                .all(|(one, other)| tree.text(one) == tree.text(other))
    }

    fn index(&mut self, base: ExprId, index: ExprId) -> Known {
        self.value(base);
        let known = self.value(index);
        if let Some((_, Length::Known(length))) = self.body[base].ty.elements(self.flow.dialect) {
            let allowed = Domain {
                low: 0.0,
                high: f64::from(length) - 1.0,
            };
            self.demand(index, known, allowed, ExcessKind::Index(base, length));
        }
        Known::Nothing
    }

    pub(super) fn demand(&mut self, at: ExprId, known: Known, allowed: Domain, kind: ExcessKind) {
        match (known, kind) {
            (Known::Range(range), _)
                if range.leaves(allowed) && !self.tested_sources.contains(&range.source) =>
            {
                self.excesses.insert(at, Excess { at, range, kind });
                return;
            }
            (Known::Parameter(position), ExcessKind::Argument(demand))
                if !self.tested_parameters.contains(&position)
                    && self.demands.iter().all(|&(known, _)| known != position) =>
            {
                let elsewhere = demand.elsewhere.or(Some(self.body.site(at).span()));
                self.demands.push((
                    position,
                    Demand {
                        elsewhere,
                        ..demand
                    },
                ));
            }
            _ => {}
        }
        self.excesses.remove(&at);
    }

    pub(super) fn write(&mut self, target: ExprId, known: Known) -> Known {
        let is_whole = matches!(self.body[target].kind, ExprKind::Variable(_));
        if let Some(&cell) = self
            .body
            .root_variable(target)
            .and_then(|variable| self.cells.get(&variable))
        {
            self.paths
                .state
                .set(cell, if is_whole { known } else { Known::Nothing });
        }
        known
    }

    fn is_written_in(&mut self, variable: VariableId, text: Tokens) -> bool {
        let body = self.body;
        if self.writes.is_empty() {
            for write in &body.writes {
                if let Some(written) = body.root_variable(write.target) {
                    self.writes
                        .entry(written)
                        .or_default()
                        .push(body[write.target].tokens);
                }
            }
            for places in self.writes.values_mut() {
                places.sort_by_key(|place| place.first);
            }
        }
        let places: &[Tokens] = self.writes.get(&variable).map_or(&[], Vec::as_slice);
        let next = places.get(places.partition_point(|place| place.first < text.first));
        next.is_some_and(|place| place.first <= text.last)
    }
}

impl<'a> Analysis<'a> for Walk<'_, 'a> {
    type Value = Known;
    type Test = ();

    const MOST_PASSES: usize = 4;
    const MAY_SKIP_LOOPS: bool = true;

    fn paths(&mut self) -> &mut Paths<'a, Known, ()> {
        &mut self.paths
    }

    fn evaluate(&mut self, expr: ExprId) {
        self.value(expr);
    }

    fn test(&mut self, expr: ExprId) {
        let outer = std::mem::replace(&mut self.is_in_test, true);
        self.value(expr);
        self.is_in_test = outer;
    }

    fn define(
        &mut self,
        Definition {
            variable,
            initializer,
        }: Definition,
    ) {
        let declared = &self.flow.model[variable];
        // A `bool` may be tested later, in place of what it is made of.
        let is_test = declared.ty.scalar() == Some(Scalar::Bool);
        let outer = std::mem::replace(&mut self.is_in_test, is_test);
        let known = initializer.map_or(Known::Nothing, |initializer| self.value(initializer));
        self.is_in_test = outer;
        if declared.mode == Modes::LOCAL && declared.ty.numeric().is_some() {
            self.declare(variable, known);
        }
    }

    fn join(&mut self, one: Known, other: Known, _: Junction<()>) -> Known {
        if one == other { one } else { Known::Nothing }
    }

    fn leave(&mut self, value: Option<ExprId>, _: Tokens) {
        let known = value.map_or(Known::Nothing, |value| self.value(value));
        self.results.push(known);
    }

    fn begin_pass(&mut self, parts: &Loop) {
        if let Some((counter, range)) = counter_of(self.body, parts)
            && !self.is_written_in(counter, self.body[parts.body].tokens)
            && let Some(&cell) = self.cells.get(&counter)
        {
            self.paths.state.set(cell, Known::Range(range));
        }
    }
}
