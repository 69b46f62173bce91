//! The reads and writes of expressions.

use super::setness::Setness;
use super::walk::{Read, Walk};
use super::{Components, Traffic};
use crate::flow::cells::{Place, Root, visit_indices};
use crate::flow::paths::Choice;
use crate::sema::{ExprId, ExprKind};
use crate::source::Span;

impl Walk<'_, '_> {
    pub(super) fn expression(&mut self, id: ExprId) {
        self.wanted_of(id, Components::ANY);
    }

    /// Only the `wanted` components of the expression are used.
    fn wanted_of(&mut self, id: ExprId, wanted: Components) {
        let body = self.body;
        if let Some(place) = self.place(id) {
            return self.read(&place, id, wanted);
        }
        if let Some(choice) = Choice::of(body, id) {
            choice.walk(self, |walk, side| walk.wanted_of(side, wanted));
            return;
        }
        match body[id].kind {
            ExprKind::Literal | ExprKind::SizeOf(_) | ExprKind::Length { .. } => {}
            ExprKind::Assign { target, source } => match self.place(target) {
                Some(place) => self.assign(&place, source, body.site(target).span()),
                None => body.visit_parts(id, &mut |part| self.expression(part)),
            },
            ExprKind::Compound { target, .. } | ExprKind::Step { target, .. } => {
                body.visit_parts(id, &mut |part| self.expression(part));
                if let Some(place) = self.flow.layouts.place(body, target) {
                    self.write(&place, body.site(target).span());
                }
            }
            ExprKind::Swizzle { base, components } => {
                self.wanted_of(base, Components::at(components.as_slice()))
            }
            ExprKind::Convert(operand) | ExprKind::Cast { operand, .. } => {
                self.converted(id, operand, wanted)
            }
            ExprKind::Construct(arguments) if body[arguments].len() == 1 => {
                self.converted(id, body[arguments][0], wanted)
            }
            ExprKind::Binary { left, right, .. }
                if self.is_vector(left) && self.is_vector(right) && self.is_vector(id) =>
            {
                self.wanted_of(left, wanted);
                self.wanted_of(right, wanted);
            }
            ExprKind::Call(call) => self.call(&body[call]),
            ExprKind::Hole(parts) => self.unknown_call(&body[parts]),
            _ => body.visit_parts(id, &mut |part| self.expression(part)),
        }
    }

    fn is_vector(&self, id: ExprId) -> bool {
        self.body[id]
            .ty
            .shape()
            .is_some_and(|shape| !shape.is_matrix() && shape.components() > 1)
    }

    fn converted(&mut self, id: ExprId, operand: ExprId, wanted: Components) {
        let (to, from) = (self.body[id].ty, self.body[operand].ty);
        match to.width() {
            Some(width)
                if self.is_vector(operand)
                    && !to.shape().is_some_and(|shape| shape.is_matrix()) =>
            {
                self.wanted_of(operand, wanted & Components::first(width));
            }
            // Any matrix has its first element.
            Some(_)
                if from.shape().is_some_and(|shape| shape.is_matrix())
                    && to.shape() != from.shape() =>
            {
                self.wanted_of(operand, Components::first(1));
            }
            _ => self.expression(operand),
        }
    }

    /// Walks the indices on the way to it.
    pub(super) fn place(&mut self, id: ExprId) -> Option<Place> {
        let body = self.body;
        let place = self.flow.layouts.place(body, id)?;
        visit_indices(body, id, &mut |index| self.expression(index));
        if let Some(defining) = self
            .defining
            .take_if(|&mut own| place.root == Root::Variable(own))
        {
            self.add_cells(place.root, self.flow.model[defining].ty, false);
        }
        Some(place)
    }

    /// The components of the place's cell that these of the place stand for.
    pub(super) fn within(place: &Place, components: Components) -> Components {
        let Some(picked) = place.picked else {
            return components;
        };
        let mut all = Components::default();
        for (position, &component) in (0..).zip(picked.as_slice()) {
            if !(components & Components::at(&[position])).is_empty() {
                all |= Components::at(&[component]);
            }
        }
        all
    }

    fn read(&mut self, place: &Place, at: ExprId, wanted: Components) {
        let Some(cells) = self.cells_of(place) else {
            return;
        };
        if place.ty.innermost().as_struct().is_none() && !cells.is_empty() {
            return self.read_cell(place, cells.start, Self::within(place, wanted), at, None);
        }
        // Who takes a whole struct may use only some of it.
        let mut followed = cells.filter(|&cell| !self.cells[cell].traffic.all.is_empty());
        let first = followed.clone().next();
        if let Some(cell) = first
            && !self.cells[cell].is_given
            && followed.all(|cell| self.paths.state[cell].ever.is_empty())
        {
            self.read_cell(place, cell, Components::ANY, at, None);
            if let Some(read) = self.reads.last_mut() {
                read.is_of_whole = true;
            }
        }
    }

    pub(super) fn read_cell(
        &mut self,
        place: &Place,
        cell: usize,
        wanted: Components,
        at: ExprId,
        by_callee: Option<&Traffic>,
    ) {
        let setness = self.paths.state[cell];
        let traffic = &self.cells[cell].traffic;
        let region = self.paths.control();
        let wanted = wanted & traffic.all;
        if (wanted - setness.always).is_empty() || place.is_vague && !setness.ever.is_empty() {
            return;
        }
        let (lacking, gap) = match (wanted - setness.ever, setness.gap_in(region)) {
            (never, _) if !never.is_empty() => (never, None),
            (_, Some(gap)) if !self.cells[cell].is_given && !traffic.leaf.is_in_array => {
                (wanted - setness.always, Some(gap))
            }
            _ => return,
        };
        self.reads.push(Read {
            cell,
            root: place.root,
            at,
            lacking,
            is_of_whole: false,
            gap,
            in_callee: by_callee.and_then(|traffic| traffic.first_read),
            region,
            is_certain: self.is_certain(),
            is_doubtful: by_callee.is_some_and(|traffic| !traffic.is_surely_read),
        });
    }

    pub(super) fn write(&mut self, place: &Place, at: Span) {
        let written = if place.is_vague {
            Components::ANY
        } else {
            Self::within(place, Components::ANY)
        };
        for cell in self.cells_of(place).unwrap_or_default() {
            self.set(cell, self.paths.state[cell].with(written), at);
        }
    }

    pub(super) fn set(&mut self, cell: usize, setness: Setness, at: Span) {
        let is_of_itself = self.reads[self.first_own_read..]
            .iter()
            .any(|read| read.cell == cell);
        if !is_of_itself {
            self.clock += 1;
            self.cells[cell].refreshed = self.clock;
        }
        self.cells[cell].traffic.first_write.get_or_insert(at);
        let all = self.cells[cell].traffic.all;
        self.paths.state.set(
            cell,
            Setness {
                always: setness.always & all,
                ever: setness.ever & all,
                ..setness
            },
        );
    }

    /// What a struct of the function's own holds. Copying one is no read, unless it holds nothing.
    pub(super) fn copy_of(&mut self, source: ExprId) -> Option<Vec<Setness>> {
        self.body[source].ty.as_struct()?;
        let place = self
            .flow
            .layouts
            .place(self.body, source)
            .filter(|place| !place.is_vague)?;
        let cells = self.cells_of(&place)?;
        if cells.clone().any(|cell| self.cells[cell].is_given)
            || cells
                .clone()
                .all(|cell| self.paths.state[cell].ever.is_empty())
        {
            return None;
        }
        Some(cells.map(|cell| self.paths.state[cell]).collect())
    }

    pub(super) fn assign(&mut self, place: &Place, source: ExprId, at: Span) {
        match (self.copy_of(source), self.cells_of(place)) {
            (Some(values), Some(cells)) if values.len() == cells.len() && !place.is_vague => {
                for (cell, value) in cells.zip(values) {
                    self.set(cell, value, at);
                }
            }
            _ => {
                self.expression(source);
                self.write(place, at);
            }
        }
    }
}
