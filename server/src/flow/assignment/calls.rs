//! What a call reads and writes, by the summary of the function that it calls.

use super::setness::Setness;
use super::walk::Walk;
use super::{Assignment, Components, Gap, GapKind, Passed};
use crate::flow::cells::{Place, Root, may_write_argument};
use crate::flow::{Traits, paths};
use crate::sema::{Access, Body, Call, Callee, ExprId, ExprKind, Type, Value, VariableKind};
use crate::source::Span;
use crate::tables::builtins::Tags;
use crate::tables::modes::Modes;
use crate::tables::signature::Effects;
use crate::tables::words::Qualifiers;

/// A place of the caller's, with what the callee does to it.
struct Binding<'s> {
    place: Place,
    at: ExprId,
    passed: &'s Passed,
}

impl<'a> Walk<'_, 'a> {
    /// Whether it can neither read nor write anything that lacks a value, nor end the path.
    fn is_of_no_concern(&self, call: &Call, callee: &'a Body) -> bool {
        let is_set = |place: Place| {
            let mut cells = self.cells_of(&place).unwrap_or_default();
            cells.all(|cell| {
                (self.cells[cell].traffic.all - self.paths.state[cell].always).is_empty()
            })
        };
        let layouts = &self.flow.layouts;
        let mut arguments = call.receiver.iter().chain(&self.body[call.arguments]);
        !self
            .flow
            .traits(callee)
            .intersects(Traits::USES_OUTPUT | Traits::ENDS)
            && (callee.owner.is_none() || call.receiver.is_some())
            && arguments.all(|&argument| {
                self.body[argument].access == Access::Read
                    && layouts.place(self.body, argument).is_none_or(is_set)
            })
    }

    pub(super) fn call(&mut self, call: &Call) {
        let body = self.body;
        let callee = self.flow.callee(call);
        if callee.is_some_and(|callee| self.is_of_no_concern(call, callee)) {
            return body.visit_parts(call.expr, &mut |part| self.expression(part));
        }
        let summary = callee.map(|callee| self.flow.assignment(callee));
        match (summary, &call.callee) {
            (Some(summary), _) if summary.is_known => self.known_call(call, &summary),
            (_, Callee::Builtin(_)) => self.builtin_call(call),
            _ => {
                if let Some(this) = self.flow.layouts.this(self.body) {
                    self.write(&this, self.body.site(call.expr).span());
                }
                self.unknown_call(&[call.receiver.as_slice(), &self.body[call.arguments]].concat());
            }
        }
    }

    /// It may write each argument and each output.
    pub(super) fn unknown_call(&mut self, arguments: &[ExprId]) {
        for &argument in arguments {
            self.written_argument(argument);
        }
        let model = self.flow.model;
        for root in self.passed.clone() {
            if let Root::Variable(id) = root
                && model[id].kind != VariableKind::Parameter
            {
                self.write(&self.whole(root), model[id].span);
            }
        }
    }

    fn written_argument(&mut self, argument: ExprId) {
        let body = self.body;
        match (self.place(argument), body[argument].kind) {
            (Some(place), _) => self.write(&place, body.site(argument).span()),
            (None, ExprKind::Cast { operand, .. } | ExprKind::Convert(operand)) => {
                self.written_argument(operand)
            }
            _ => self.expression(argument),
        }
    }

    fn builtin_call(&mut self, call: &Call) {
        let body = self.body;
        if let Some(receiver) = call.receiver {
            self.expression(receiver);
        }
        let first_read = self.reads.len();
        for (position, &argument) in body[call.arguments].iter().enumerate() {
            if may_write_argument(self.flow.model, call, position) {
                self.written_argument(argument);
            } else {
                self.expression(argument);
            }
        }
        // It may take the value from just the lane that has written it.
        if call
            .builtin()
            .is_some_and(|builtin| builtin.signature.spread().is_some())
        {
            let own = self.reads.split_off(first_read);
            self.reads
                .extend(own.into_iter().filter(|read| read.gap.is_none()));
        }
        let is_negative = |&argument: &ExprId| match body[body.unconverted(argument)].value {
            Value::Int(value) => value < 0,
            Value::Float(value) => value < 0.0,
            _ => false,
        };
        if call.has_effects(Effects::ENDS)
            || call.has_tag(Tags::Clips) && body[call.arguments].iter().any(is_negative)
        {
            paths::stop(self, None);
        }
    }

    fn known_call(&mut self, call: &Call, summary: &Assignment) {
        let mut bindings: Vec<Binding<'_>> = Vec::new();
        for (position, passed) in summary.passed.iter().enumerate() {
            bindings.extend(self.bind(call, position, passed));
        }
        for binding in &bindings {
            self.read_through(binding);
        }
        for binding in &bindings {
            self.write_through(binding, call);
        }
        if summary.never_returns {
            paths::stop(self, None);
        }
    }

    /// An argument that is no place is walked at once.
    fn bind<'s>(
        &mut self,
        call: &Call,
        position: usize,
        passed: &'s Passed,
    ) -> Option<Binding<'s>> {
        let argument = match passed.root {
            Root::This => call.receiver,
            Root::Variable(id) if self.flow.model[id].kind == VariableKind::Parameter => {
                Some(*self.body[call.arguments].get(position)?)
            }
            Root::Variable(_) => None,
        };
        let Some(at) = argument else {
            return Some(Binding {
                place: self.whole(passed.root),
                at: call.expr,
                passed,
            });
        };
        let place = self.flow.layouts.place(self.body, at);
        if place.is_some_and(|place| {
            place.cells.len() == passed.cells.len() || passed.root == Root::This
        }) {
            return Some(Binding {
                place: self.place(at)?,
                at,
                passed,
            });
        }
        if may_write_argument(self.flow.model, call, position) {
            self.written_argument(at);
        } else {
            self.expression(at);
        }
        None
    }

    fn read_through(&mut self, Binding { place, at, passed }: &Binding<'_>) {
        for (cell, traffic) in self.cells_of(place).unwrap_or_default().zip(&passed.cells) {
            self.read_cell(
                place,
                cell,
                Self::within(place, traffic.read),
                *at,
                Some(traffic),
            );
        }
    }

    /// A function with a result may say by it whether it has written the argument. For any other, a gap is its own mistake.
    fn write_out(&mut self, place: &Place, passed: &Passed, call: &Call, at: Span) {
        let has_gap = matches!(&passed.cells[..], [only] if only.skipping_path().is_some());
        let local = place
            .variable()
            .map(|id| &self.flow.model[id])
            .filter(|variable| variable.mode == Modes::LOCAL);
        let is_whole = place.picked.is_none() && !place.is_vague;
        let Some(local) =
            local.filter(|_| has_gap && is_whole && self.body[call.expr].ty != Type::Void)
        else {
            return self.write(place, at);
        };
        if self.cells_of(place).is_none() {
            self.add_set_cells(place.root, local.ty);
        }
        let gap = Gap {
            at: self.body.site(call.expr).span(),
            kind: GapKind::Call,
        };
        for cell in self.cells_of(place).unwrap_or_default() {
            let gap = Some((gap, self.paths.control()));
            self.set(
                cell,
                Setness {
                    always: Components::default(),
                    ever: Components::ANY,
                    gap,
                },
                at,
            );
        }
    }

    fn write_through(&mut self, Binding { place, at, passed }: &Binding<'_>, call: &Call) {
        let at = self.body.site(*at).span();
        let variable = passed.variable().map(|id| &self.flow.model[id]);
        let parameter = variable.filter(|variable| variable.kind == VariableKind::Parameter);
        if let Some(parameter) = parameter {
            match (parameter.is(Qualifiers::OUT), parameter.is(Qualifiers::IN)) {
                (false, _) => return,
                (true, false) => return self.write_out(place, passed, call, at),
                (true, true) => {}
            }
        }
        let is_global = variable.is_some() && parameter.is_none();
        for (cell, traffic) in self.cells_of(place).unwrap_or_default().zip(&passed.cells) {
            if traffic.ever_written.is_empty() {
                continue;
            }
            let before = self.paths.state[cell];
            let written = |components: Components| {
                if place.is_vague {
                    Components::ANY
                } else {
                    Self::within(place, components)
                }
            };
            let gap = Gap {
                at: self.body.site(call.expr).span(),
                kind: GapKind::Call,
            };
            let has_gap = is_global && traffic.gap.is_some() && before.ever.is_empty();
            let after = Setness {
                always: before.always | written(traffic.always_written),
                ever: before.ever | written(traffic.ever_written),
                gap: has_gap.then_some((gap, self.paths.control())),
            };
            self.set(cell, after, traffic.first_write.unwrap_or(at));
        }
    }
}
