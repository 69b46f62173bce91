//! How each expression varies.

use super::variation::CauseKind;
use super::walk::Walk;
use super::{Step, Variation};
use crate::flow::cells::{Place, Root, visit_indices};
use crate::flow::paths::Choice;
use crate::flow::traits::resource_index;
use crate::preprocess::Kind;
use crate::sema::{ExprId, ExprKind, Type};
use crate::source::Span;
use crate::tables::spreads::Spread;
use crate::tables::words::Qualifiers;

/// A thread's number that is divided by this much, or more, may be that of its wave or tile.
const SMALLEST_TILE: i64 = 4;

impl Walk<'_, '_> {
    pub(super) fn value(&mut self, id: ExprId) -> Variation {
        let value = self.value_of_its_kind(id);
        self.outcome.values[id.index()] = value;
        value
    }

    fn value_of_its_kind(&mut self, id: ExprId) -> Variation {
        let body = self.body;
        let expr = &body[id];
        if expr.ty != Type::Unknown && expr.value.float().is_some() {
            return Variation::default();
        }
        if let Some(place) = self.flow.layouts.place(body, id) {
            let indices = self.indices(id);
            return self.read(&place, id).with(indices);
        }
        match expr.kind {
            ExprKind::Literal | ExprKind::SizeOf(_) | ExprKind::Length { .. } => {
                Variation::default()
            }
            ExprKind::Swizzle { base, components } => {
                self.value(base).picked(components.as_slice())
            }
            ExprKind::Field { .. } => together(self.cells(id)),
            ExprKind::Index { base, index } => {
                let value = self.value(base).with(self.value(index)).derived();
                self.note_if_lookup(id);
                value
            }
            ExprKind::Unary { operand, .. } => self.value(operand),
            ExprKind::Convert(operand) | ExprKind::Cast { operand, .. } => {
                self.converted(&[operand], expr.ty)
            }
            ExprKind::Construct(parts) | ExprKind::List(parts) => {
                self.converted(&body[parts], expr.ty)
            }
            ExprKind::NonUniform { operand, .. } => self.marked(operand),
            ExprKind::Sequence { first, last } => {
                self.value(first);
                self.value(last)
            }
            ExprKind::Choice { .. }
            | ExprKind::Binary {
                operator: Kind::And | Kind::Or,
                ..
            } => together(self.choose(id)),
            ExprKind::Binary {
                operator,
                left,
                right,
            } => self.binary(operator, left, right),
            ExprKind::Assign { target, source } => self.assignment(target, source),
            ExprKind::Compound {
                operator,
                target,
                source,
                ..
            } => {
                let value = self.binary(operator, target, source);
                self.write_to(target, value)
            }
            ExprKind::Step { target, .. } => {
                let value = self.value(target);
                self.write_to(target, value)
            }
            ExprKind::Call(call) => self.value_of_call(call),
            ExprKind::Hole(parts) => self.unknown_call(&body[parts]),
            ExprKind::Variable(_) | ExprKind::This => Variation::UNKNOWN,
        }
    }

    /// One for each of its type's cells.
    pub(super) fn cells(&mut self, id: ExprId) -> Vec<Variation> {
        let body = self.body;
        let size = self.flow.layouts.size(body[id].ty);
        let place = self.flow.layouts.place(body, id);
        let mut cells = match (
            place.as_ref().map(|place| self.cells_of(place)),
            body[id].kind,
        ) {
            (Some(Some(cells)), _) if size > 1 => {
                let indices = self.indices(id);
                cells
                    .map(|cell| self.paths.state[cell].value.with(indices))
                    .collect()
            }
            (None, ExprKind::Field { base, field }) => {
                let whole = self.flow.layouts.whole(Root::This, body[base].ty);
                let of_base = self.cells(base);
                let member = of_base.get(self.flow.layouts.member(whole, field).cells);
                member.map(<[Variation]>::to_vec).unwrap_or_default()
            }
            (None, ExprKind::Call(call)) => self.call(call),
            (None, ExprKind::Choice { .. }) => self.choose(id),
            (None, ExprKind::Construct(parts) | ExprKind::List(parts)) if size > 1 => body[parts]
                .iter()
                .flat_map(|&part| self.cells(part))
                .collect(),
            _ => vec![self.value(id)],
        };
        if cells.len() != size {
            cells = vec![if_alike(&cells); size];
        }
        self.outcome.values[id.index()] = together(cells.iter().copied());
        cells
    }

    pub(super) fn indices(&mut self, place: ExprId) -> Variation {
        let body = self.body;
        let mut all = Variation::default();
        visit_indices(body, place, &mut |index| {
            all = all.with(self.value(index).derived())
        });
        let mut part = place;
        while let ExprKind::Field { base, .. }
        | ExprKind::Swizzle { base, .. }
        | ExprKind::Index { base, .. } = body[part].kind
        {
            self.note_if_lookup(part);
            part = base;
        }
        all
    }

    fn note_if_lookup(&mut self, id: ExprId) {
        if let Some(index) = resource_index(self.flow.model, self.body, id) {
            self.note_lookup(id, index);
        }
    }

    fn read(&mut self, place: &Place, id: ExprId) -> Variation {
        let model = self.flow.model;
        let whole = match (self.cells_of(place), place.variable()) {
            _ if place.ty == Type::Unknown && place.is_vague => Variation::UNKNOWN,
            (Some(cells), _) => together(cells.map(|cell| self.paths.state[cell].value)),
            (None, Some(global)) => {
                let mut leaves = self.flow.layouts.leaves(model[global].ty);
                let part = leaves
                    .nth(place.cells.start)
                    .and_then(|leaf| leaf.field)
                    .unwrap_or(global);
                let value = self.launch.of_global(&model[global], &model[part]);
                self.caused(
                    value,
                    self.body.site(id).span(),
                    CauseKind::Step(Step::Source),
                )
            }
            (None, None) => Variation::UNKNOWN,
        };
        let is_marked = whole.is_marked
            || place
                .variable()
                .is_some_and(|id| model[id].is(Qualifiers::NON_UNIFORM));
        let value = place
            .picked
            .map_or(whole, |picked| whole.picked(picked.as_slice()));
        Variation {
            is_marked,
            ..if place.is_vague && place.ty.width() == Some(1) {
                value.mixed()
            } else {
                value
            }
        }
    }

    /// A mark around a resource counts for its index.
    pub(super) fn marked(&mut self, operand: ExprId) -> Variation {
        let before = self.outcome.lookups.len();
        let value = self.value(operand);
        self.outcome.lookups.truncate(before);
        Variation {
            is_marked: true,
            ..value
        }
    }

    fn converted(&mut self, parts: &[ExprId], to: Type) -> Variation {
        let is_short_line = |ty: Type| {
            ty.shape()
                .is_some_and(|shape| !shape.is_matrix() && shape.components() <= 4)
        };
        let mut all = Variation::default();
        let mut spreads: Vec<Spread> = Vec::new();
        for &part in parts {
            let value = self.value(part);
            let ty = self.body[part].ty;
            let own = if is_short_line(ty) {
                value
            } else {
                value.mixed()
            };
            spreads.extend(own.spreads.iter().take(ty.width().unwrap_or(4).into()));
            all = all.with(value);
        }
        match to.width() {
            Some(width) if is_short_line(to) && !spreads.is_empty() => {
                let last = spreads.len().min(width.into()) - 1;
                Variation {
                    spreads: [0, 1, 2, 3].map(|position: usize| spreads[position.min(last)]),
                    ..all
                }
            }
            _ => all.mixed(),
        }
    }

    fn choose(&mut self, id: ExprId) -> Vec<Variation> {
        let mut chosen = vec![Variation::default(); self.flow.layouts.size(self.body[id].ty)];
        let add_side = |walk: &mut Self, side: ExprId| {
            for (all, own) in chosen.iter_mut().zip(walk.cells(side)) {
                *all = all.with(own);
            }
        };
        let test = Choice::of(self.body, id).map(|choice| choice.walk(self, add_side));
        chosen
            .into_iter()
            .map(|cell| test.unwrap_or_default().with(cell))
            .collect()
    }

    fn binary(&mut self, operator: Kind, left: ExprId, right: ExprId) -> Variation {
        let body = self.body;
        let (one, other) = (self.value(left), self.value(right));
        if [left, right]
            .iter()
            .any(|&side| body[side].ty.shape().is_none_or(|shape| shape.is_matrix()))
        {
            return one.with(other).derived();
        }
        let both = one.with(other);
        if one.run == 0 || one.spread() != Spread::Thread || other.spread() == Spread::Thread {
            return both;
        }
        let constant = body[body.unconverted(right)].value.int();
        let is_whole_runs = |count: i64| count > 0 && count % i64::from(one.run) == 0;
        let is_integer = body[left]
            .ty
            .scalar()
            .is_some_and(|scalar| scalar.is_integer());
        let may_be_shared = match operator {
            Kind::Plus | Kind::Minus | Kind::Star => return both,
            Kind::Slash => is_integer && constant.is_none_or(|divisor| divisor >= SMALLEST_TILE),
            Kind::ShiftRight => constant.is_none_or(|bits| bits >= SMALLEST_TILE.ilog2().into()),
            Kind::Ampersand => constant.is_none_or(|mask| mask % SMALLEST_TILE == 0),
            Kind::Less | Kind::GreaterEqual => constant.is_some_and(is_whole_runs),
            Kind::LessEqual | Kind::Greater => {
                constant.is_some_and(|last| is_whole_runs(last.saturating_add(1)))
            }
            _ => false,
        };
        if may_be_shared {
            Variation::UNKNOWN
        } else {
            Variation { run: 0, ..both }
        }
    }

    fn assignment(&mut self, target: ExprId, source: ExprId) -> Variation {
        let Some(place) = self.flow.layouts.place(self.body, target) else {
            self.value(target);
            return self.value(source);
        };
        let indices = self.indices(target);
        self.assign(&place, source, indices, self.body.site(target).span());
        self.outcome.values[target.index()] = self.outcome.values[source.index()];
        self.outcome.values[source.index()]
    }

    pub(super) fn assign(&mut self, place: &Place, source: ExprId, indices: Variation, at: Span) {
        if place.cells.len() == 1 {
            let value = self.value(source).with(indices);
            return self.write(place, 0, value, at);
        }
        for (position, value) in self.cells(source).into_iter().enumerate() {
            self.write(place, position, value.with(indices), at);
        }
    }

    pub(super) fn write_to(&mut self, target: ExprId, value: Variation) -> Variation {
        if let Some(place) = self.flow.layouts.place(self.body, target) {
            for position in 0..place.cells.len() {
                self.write(&place, position, value, self.body.site(target).span());
            }
        }
        self.outcome.values[target.index()] = value;
        value
    }

    /// To the cell at this position among the place's.
    pub(super) fn write(&mut self, place: &Place, position: usize, mut value: Variation, at: Span) {
        let Some(cell) = self
            .cells_of(place)
            .and_then(|mut cells| cells.nth(position))
        else {
            return;
        };
        if let Some(variable) = place.variable() {
            value = self.caused(value, at, CauseKind::Step(Step::Assigned(variable)));
        }
        let before = self.paths.state[cell].value;
        let after = match place.picked {
            _ if place.is_vague => before.with(value.mixed()),
            Some(picked) if picked.as_slice().iter().all(|&component| component < 4) => {
                let mut spreads = before.spreads;
                for (&component, spread) in picked.as_slice().iter().zip(value.spreads) {
                    spreads[usize::from(component)] = spread;
                }
                Variation {
                    spreads,
                    ..value.with(before)
                }
            }
            Some(_) => before.with(value.mixed()),
            None => value,
        };
        self.set(cell, after);
    }
}

pub(super) fn together(cells: impl IntoIterator<Item = Variation>) -> Variation {
    cells
        .into_iter()
        .reduce(Variation::with)
        .unwrap_or_default()
}

/// For cells that we cannot match one by one with those that they fill.
fn if_alike(cells: &[Variation]) -> Variation {
    let all = together(cells.iter().copied());
    let is_alike = cells.iter().all(|cell| cell.spread() == all.spread());
    if is_alike {
        all.mixed()
    } else {
        Variation::UNKNOWN
    }
}
