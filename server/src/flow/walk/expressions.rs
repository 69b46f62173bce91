//! What each expression uses.

use std::sync::Arc;

use super::{Walk, may_need_capability};
use crate::flow::{Guard, UseKind};
use crate::preprocess::Kind;
use crate::sema::{
    Access, BuiltinCall, Call, Callee, ExprId, ExprKind, Type, Value, VariableId, VariableKind,
};
use crate::tables::builtins::Tags;
use crate::tables::objects::Traits;
use crate::tables::words::Qualifiers;

impl Walk<'_> {
    pub(super) fn expression(&mut self, id: ExprId) {
        let body = self.body;
        self.summary.guards[id.index()] = self.guard;
        match body[id].kind {
            ExprKind::Binary {
                operator: operator @ (Kind::And | Kind::Or),
                left,
                right,
            } => {
                self.expression(left);
                let guard = Guard::under(body[body.unconverted(left)].value, operator == Kind::And);
                self.guarded(guard, |walk| walk.expression(right));
            }
            ExprKind::Choice {
                condition,
                then,
                otherwise,
            } => {
                self.expression(condition);
                for (side, when) in [(then, true), (otherwise, false)] {
                    self.guarded(Guard::under(body[condition].value, when), |walk| {
                        walk.expression(side)
                    });
                }
                if body[condition].value == Value::Varying {
                    self.choice_of_resources(id, [then, otherwise]);
                }
            }
            ExprKind::SizeOf(Some(operand)) => {
                self.guarded(Guard::Dead, |walk| walk.expression(operand))
            }
            ExprKind::Call(call) => self.call(&body[call]),
            _ => body.visit_parts(id, &mut |part| self.expression(part)),
        }
        self.own_uses(id);
    }

    fn choice_of_resources(&mut self, choice: ExprId, sides: [ExprId; 2]) {
        let body = self.body;
        let is_global = |id: &VariableId| {
            self.model[*id].kind == VariableKind::Global && !self.model[*id].is(Qualifiers::STATIC)
        };
        if body[choice].ty.as_object().is_some()
            && let [Some(first), Some(second)] =
                sides.map(|side| body.root_variable(side).filter(is_global))
            && first != second
            && self.model[first].builtin.is_none()
            && self.model[second].builtin.is_none()
        {
            self.add(
                body[choice].tokens,
                UseKind::ResourceChoice([first, second]),
            );
        }
    }

    /// What the expression does once its parts have run.
    fn own_uses(&mut self, id: ExprId) {
        let body = self.body;
        let expr = &body[id];
        let at = expr.tokens;
        if let (ExprKind::Construct(arguments), Type::Object(made)) = (expr.kind, expr.ty)
            && let [only] = body[arguments]
            && made
                .kind
                .is(Traits::CooperativeMatrix | Traits::CooperativeVector)
        {
            self.add(
                at,
                UseKind::Construct {
                    made,
                    from: body[only].ty,
                },
            );
        }
        match expr.kind {
            ExprKind::Variable(variable) => {
                if expr.access != Access::Write {
                    self.add(at.last, UseKind::Read(variable));
                }
                if expr.access != Access::Read {
                    self.add(at.last, UseKind::Write(variable));
                }
            }
            ExprKind::Field { base, field } => {
                if self.model[field].builtin.is_some() {
                    self.add(at.last, UseKind::Read(field));
                }
                if self.model.is_reference(body[base].ty) {
                    self.add(at.last, UseKind::Convert(body[base].ty));
                }
            }
            ExprKind::Index { base, index } => self.index(base, index),
            ExprKind::Literal
            | ExprKind::Unary { .. }
            | ExprKind::Step { .. }
            | ExprKind::Cast { .. } => {
                self.computes_number(at, expr.ty);
            }
            // Both operands have the type in which the operator works.
            ExprKind::Binary { left, .. } if expr.ty != Type::Unknown => {
                self.computes_number(at, body[left].ty)
            }
            ExprKind::Compound {
                working: Some(working),
                ..
            } => {
                self.computes_number(at, working.into());
                self.converts_number(at, working.into(), expr.ty);
            }
            ExprKind::Convert(operand) => self.converts_number(at, body[operand].ty, expr.ty),
            ExprKind::Construct(arguments) if may_need_capability(expr.ty) => {
                let keeps_shape =
                    matches!(body[arguments], [only] if body[only].ty.shape() == expr.ty.shape());
                if keeps_shape && !expr.value.is_constant() {
                    self.add(at, UseKind::Convert(expr.ty));
                } else {
                    self.add(at, UseKind::Compute(expr.ty));
                }
            }
            ExprKind::NonUniform { word, .. } => self.add(at.first, UseKind::Word(word)),
            _ => {}
        }
    }

    fn index(&mut self, base: ExprId, index: ExprId) {
        let array @ Type::Array(_) = self.body[base].ty else {
            return;
        };
        let Some(root) = self.body.root_variable(base) else {
            return;
        };
        let non_uniform = self.is_marked_non_uniform(index);
        if non_uniform || !self.body[index].value.is_constant() {
            self.add(
                self.body[index].written(),
                UseKind::DynamicIndex {
                    root,
                    array,
                    non_uniform,
                },
            );
        }
    }

    fn is_marked_non_uniform(&self, id: ExprId) -> bool {
        match self.body[id].kind {
            ExprKind::NonUniform { .. } => true,
            ExprKind::Variable(variable) => self.model[variable].is(Qualifiers::NON_UNIFORM),
            ExprKind::Call(call) => self.body[call].has_tag(Tags::NonUniform),
            ExprKind::Assign { .. } | ExprKind::Compound { .. } | ExprKind::Choice { .. } => false,
            _ => {
                let mut is_marked = false;
                self.body.visit_parts(id, &mut |part| {
                    is_marked = is_marked || self.is_marked_non_uniform(part)
                });
                is_marked
            }
        }
    }

    fn call(&mut self, call: &Call) {
        let body = self.body;
        if let Some(receiver) = call.receiver {
            self.expression(receiver);
        }
        let first = self.summary.uses.len();
        for &argument in &body[call.arguments] {
            self.expression(argument);
        }
        if !call.is_made() {
            return;
        }
        match call.callee {
            Callee::Function(id) => {
                // A function may ignore its arguments.
                for used in &mut self.summary.uses[first..] {
                    used.guard = used.guard.max(Guard::Unsure);
                }
                self.add(body.name_tokens(call), UseKind::Call(id));
            }
            Callee::Builtin(ref builtin) => self.builtin_call(call, builtin),
        }
    }

    fn builtin_call(&mut self, call: &Call, builtin: &Arc<BuiltinCall>) {
        let at = self.body.name_tokens(call);
        let expr = &self.body[call.expr];
        self.computes_number(at, expr.ty);
        if let Some(scalar) = builtin.bindings.scalars[0] {
            self.computes_number(at, scalar.into());
        }
        let is_stored = expr.access != Access::Read
            && builtin.builtin.has(Tags::Subscript | Tags::DoubleSubscript);
        let store = if is_stored { builtin.as_store() } else { None };
        if store.is_none() || expr.access == Access::ReadWrite {
            self.add(at, UseKind::Builtin(builtin.clone()));
        }
        if let Some(store) = store {
            self.add(at, UseKind::Builtin(Arc::new(store)));
        }
    }
}
