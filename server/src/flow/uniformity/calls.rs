//! How a call's result varies, and what it writes.

use std::sync::Arc;

use super::expressions::together;
use super::variation::CauseKind;
use super::walk::Walk;
use super::{Called, Step, Variation};
use crate::flow::cells::{Place, Root, may_write_argument};
use crate::sema::{Body, BuiltinCall, CallId, ExprId, Type, VariableKind};
use crate::tables::builtins::Tags;
use crate::tables::objects::Traits;
use crate::tables::words::Qualifiers;

impl<'a> Walk<'_, 'a> {
    /// One for each cell of its result.
    pub(super) fn call(&mut self, id: CallId) -> Vec<Variation> {
        let body = self.body;
        let call = &body[id];
        if let Some(builtin) = call.builtin() {
            return vec![self.builtin_call(id, builtin)];
        }
        self.note_reached(id);
        let result = self
            .flow
            .callee(call)
            .and_then(|callee| self.known_call(id, callee));
        result.unwrap_or_else(|| {
            vec![self.unknown_call(&[call.receiver.as_slice(), &body[call.arguments]].concat())]
        })
    }

    /// Of all cells together.
    pub(super) fn value_of_call(&mut self, id: CallId) -> Variation {
        match self.body[id].builtin() {
            Some(builtin) => self.builtin_call(id, builtin),
            None => together(self.call(id)),
        }
    }

    fn note_reached(&mut self, id: CallId) {
        let made = &mut self.outcome.calls[id.index()];
        made.is_reached = true;
        made.control = self.paths.control();
    }

    pub(super) fn unknown_call(&mut self, arguments: &[ExprId]) -> Variation {
        for &argument in arguments {
            self.value(argument);
            self.write_to(argument, Variation::UNKNOWN);
        }
        Variation::UNKNOWN
    }

    fn builtin_call(&mut self, id: CallId, builtin: &BuiltinCall) -> Variation {
        self.note_reached(id);
        let body = self.body;
        let call = &body[id];
        let arguments = &body[call.arguments];
        if let [only] = *arguments
            && call.has_tag(Tags::NonUniform)
        {
            return self.marked(only);
        }
        let mut all = call
            .receiver
            .map(|receiver| self.value(receiver))
            .unwrap_or_default();
        for (position, &argument) in arguments.iter().enumerate() {
            let value = self.value(argument);
            if !may_write_argument(self.flow.model, call, position) {
                all = all.with(value);
            }
        }
        let result = self.builtin_result(id, builtin, all);
        // A ray query is an object that its calls write.
        let is_query =
            |argument: ExprId| builtin.has_effect() && body[argument].ty.is_object(Traits::Local);
        for (position, &argument) in arguments.iter().enumerate() {
            if may_write_argument(self.flow.model, call, position) || is_query(argument) {
                self.write_to(argument, result.mixed());
            }
        }
        if let Some(receiver) = call.receiver.filter(|&receiver| is_query(receiver)) {
            self.write_to(receiver, result);
        }
        result
    }

    fn builtin_result(
        &mut self,
        id: CallId,
        builtin: &BuiltinCall,
        arguments: Variation,
    ) -> Variation {
        let body = self.body;
        let call = &body[id];
        if let Some(spread) = builtin.signature.spread() {
            let at = body.span(body.name_tokens(call));
            return self.caused(Variation::of(spread), at, CauseKind::Step(Step::Source));
        }
        let result = body[call.expr].ty;
        let is_like_result =
            |&argument: &ExprId| body[argument].ty == result && result != Type::Unknown;
        // Such as `min` and `clamp`.
        let works_by_component = result.scalar().is_some_and(|scalar| scalar.is_integer())
            && call.receiver.is_none()
            && body[call.arguments].iter().all(is_like_result);
        if works_by_component {
            arguments
        } else {
            arguments.derived()
        }
    }

    fn known_call(&mut self, id: CallId, callee: &'a Body) -> Option<Vec<Variation>> {
        let body = self.body;
        let call = &body[id];
        let taken = self.flow.inputs(callee);
        let mut inputs: Vec<Variation> =
            Vec::with_capacity(taken.iter().map(|input| input.cells.len()).sum());
        let mut written: Vec<Option<Place>> = Vec::with_capacity(taken.len());
        for (position, input) in taken.iter().enumerate() {
            let (mut cells, place) = self.argument(id, position, input);
            cells.resize(input.cells.len(), Variation::UNKNOWN);
            inputs.extend(cells);
            written.push(place);
        }
        let inputs: Arc<[Variation]> = inputs.into();
        let outcome = self.flow.outcome(callee, self.launch, inputs.clone())?;
        let called = Called {
            outcome: outcome.clone(),
            inputs,
        };
        let mut outputs = outcome.outputs.iter();
        for (input, place) in taken.iter().zip(written) {
            for (position, output) in outputs.by_ref().take(input.cells.len()).enumerate() {
                if let (Some(place), Some(output)) = (&place, output) {
                    let value = self.handed_back(id, &called, *output);
                    self.write(place, position, value, body.site(call.expr).span());
                }
            }
        }
        if let Some(&index) = outcome
            .picks_by
            .and_then(|position| body[call.arguments].get(position))
        {
            self.note_lookup(call.expr, index);
        }
        let result = self.result_of(id, &called);
        self.outcome.calls[id.index()].callee = Some(called);
        Some(result)
    }

    /// What the callee's input is given, and the place that it is copied back to.
    fn argument(
        &mut self,
        id: CallId,
        position: usize,
        input: &Place,
    ) -> (Vec<Variation>, Option<Place>) {
        let Walk { flow, body, .. } = *self;
        let call = &body[id];
        let variable = input.variable().map(|id| &flow.model[id]);
        let parameter = variable.filter(|variable| variable.kind == VariableKind::Parameter);
        let argument = match (parameter, input.root) {
            (Some(_), _) => match body[call.arguments].get(position) {
                Some(&argument) => Some(argument),
                None => return (vec![Variation::default(); input.cells.len()], None),
            },
            (None, Root::This) => call.receiver,
            (None, Root::Variable(_)) => None,
        };
        let Some(argument) = argument else {
            let cells = self
                .cells_of(input)
                .filter(|cells| cells.end <= self.outcome.inputs.len());
            let values = cells
                .unwrap_or_default()
                .map(|cell| self.paths.state[cell].value);
            return (values.collect(), Some(input.clone()));
        };
        let is_written = parameter.is_none_or(|parameter| parameter.is(Qualifiers::OUT));
        let is_read = parameter.is_none_or(|parameter| !parameter.is_only_out());
        let mut cells = self.cells(argument);
        if !is_read {
            cells.fill(Variation::default());
        }
        (
            cells,
            flow.layouts.place(body, argument).filter(|_| is_written),
        )
    }

    fn handed_back(&mut self, id: CallId, called: &Called, value: Variation) -> Variation {
        if !value.needs_cause() {
            return value;
        }
        self.caused(
            value,
            self.body.site(self.body[id].expr).span(),
            CauseKind::Callee(id, called.clone()),
        )
    }

    fn result_of(&mut self, id: CallId, called: &Called) -> Vec<Variation> {
        let mut result: Vec<Variation> = called
            .outcome
            .result
            .iter()
            .map(|&value| self.handed_back(id, called, value))
            .collect();
        if self.body[self.body[id].expr].ty.as_object().is_some() {
            result = vec![together(result).derived()];
        }
        result
    }
}
