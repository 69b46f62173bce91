//! The walk that makes a body's summary.

use std::sync::Arc;

use super::{Guard, Sink, Summary, Use, UseKind};
use crate::preprocess::Kind;
use crate::sema::{
    Access, Body, BuiltinCall, Call, Callee, Definition, ExprId, ExprKind, Loop, Model, StmtId,
    StmtKind, Type, Value, VariableKind,
};
use crate::syntax::Tokens;
use crate::tables::builtins::Tags;
use crate::tables::modes::Modes;
use crate::tables::words::Qualifiers;

struct Walk<'a> {
    model: &'a Model,
    body: &'a Body,
    summary: Summary,
    guard: Guard,
    /// How sure it is that the code after an earlier `return` is kept.
    after_return: Guard,
}

pub(super) fn summarize(model: &Model, body: &Body) -> Summary {
    let count = body.exprs().len();
    let mut walk = Walk {
        model,
        body,
        summary: Summary {
            uses: Vec::with_capacity(count / 2),
            guards: vec![Guard::Kept; count],
        },
        guard: Guard::Kept,
        after_return: Guard::Kept,
    };
    if let Some(root) = body.root {
        walk.statement(root);
    }
    walk.summary.uses.shrink_to_fit();
    walk.summary
}

fn may_need_capability(ty: Type) -> bool {
    match ty.innermost() {
        Type::Numeric(numeric) => !numeric.scalar.row().capability.is_empty(),
        Type::Struct(..) | Type::Object(_) => true,
        _ => false,
    }
}

/// Recording.
impl Walk<'_> {
    fn add(&mut self, at: impl Into<Tokens>, kind: UseKind) {
        self.summary.uses.push(Use {
            span: self.body.span(at),
            kind,
            guard: self.guard.max(self.after_return),
            sink: Sink::Effect,
        });
    }

    fn computes_number(&mut self, at: Tokens, ty: Type) {
        if matches!(ty, Type::Numeric(_)) && may_need_capability(ty) {
            self.add(at, UseKind::Compute(ty));
        }
    }

    fn converts_number(&mut self, at: Tokens, from: Type, to: Type) {
        if matches!(to, Type::Numeric(_)) && may_need_capability(to) && from.scalar() != to.scalar()
        {
            self.add(at, UseKind::Convert(to));
        }
    }

    fn guarded(&mut self, guard: Guard, walk: impl FnOnce(&mut Self)) {
        let outer = self.guard;
        self.guard = outer.max(guard);
        walk(self);
        self.guard = outer;
    }

    /// Says where the value goes that the uses from `first` on compute, unless they do more than that.
    fn flow_into(&mut self, first: usize, sink: Sink) {
        if self.summary.uses[first..]
            .iter()
            .any(|used| self.has_effect(used, sink))
        {
            return;
        }
        for used in &mut self.summary.uses[first..] {
            used.sink = sink;
        }
    }

    fn has_effect(&self, used: &Use, sink: Sink) -> bool {
        match used.kind {
            UseKind::Builtin(ref call) => call.has_effect(),
            UseKind::Call(id) => {
                let mut parameters = self.model[id].parameters.iter();
                self.model[id].result == Type::Void
                    || parameters.any(|&id| self.model[id].is(Qualifiers::OUT))
            }
            UseKind::Write(id) => Sink::Local(id) != sink,
            _ => false,
        }
    }
}

/// Statements.
impl Walk<'_> {
    fn statement(&mut self, id: StmtId) {
        let body = self.body;
        match body[id].kind {
            StmtKind::Empty | StmtKind::Case(None) | StmtKind::Break | StmtKind::Continue => {}
            StmtKind::Expr(expr) => self.expression_statement(expr),
            StmtKind::Define(ref range) => {
                for &definition in &body[range] {
                    self.definition(definition);
                }
            }
            StmtKind::Block(ref statements) => {
                for &statement in statements {
                    self.statement(statement);
                }
            }
            StmtKind::If {
                condition,
                then,
                otherwise,
            } => {
                let value = self.condition(condition);
                self.branch(Guard::under(value, true), then);
                if let Some(otherwise) = otherwise {
                    self.branch(Guard::under(value, false), otherwise);
                }
            }
            StmtKind::Loop(parts) => self.loop_statement(parts),
            StmtKind::Switch { value, body } => {
                let value = self.condition(value);
                self.branch(Guard::under(value.derived(), true), body);
            }
            StmtKind::Case(Some(label)) => self.expression(label),
            StmtKind::Return(value) => self.return_statement(value),
            StmtKind::Terminate(word) => self.add(body[id].tokens.first, UseKind::Word(word)),
        }
    }

    fn branch(&mut self, guard: Guard, id: StmtId) {
        self.guarded(guard, |walk| walk.statement(id));
    }

    fn condition(&mut self, id: StmtId) -> Value {
        let Some(expr) = self.body.tested(id) else {
            self.statement(id);
            return Value::Runtime;
        };
        self.expression(expr);
        self.body[expr].value
    }

    fn loop_statement(&mut self, parts: Loop) {
        if let Some(start) = parts.start {
            self.statement(start);
        }
        let mut guard = Guard::Kept;
        if let Some(condition) = parts.condition {
            let value = self.condition(condition);
            if !parts.tests_last {
                guard = Guard::under(value, true);
            }
        }
        if let Some(step) = parts.step {
            self.expression_statement(step);
        }
        self.branch(guard, parts.body);
    }

    fn return_statement(&mut self, value: Option<ExprId>) {
        if let Some(value) = value {
            let first = self.summary.uses.len();
            self.expression(value);
            self.flow_into(first, Sink::Result);
        }
        if self.guard != Guard::Dead {
            self.after_return = self.after_return.max(self.guard);
        }
    }

    fn definition(&mut self, definition: Definition) {
        let variable = &self.model[definition.variable];
        let is_local = variable.kind == VariableKind::Local;
        let first = self.summary.uses.len();
        if is_local && may_need_capability(variable.ty) {
            self.summary.uses.push(Use {
                span: variable.span,
                kind: UseKind::Compute(variable.ty),
                guard: self.guard.max(self.after_return),
                sink: Sink::Effect,
            });
        }
        if let Some(initializer) = definition.initializer {
            self.expression(initializer);
        }
        if is_local {
            self.flow_into(first, Sink::Local(definition.variable));
        }
    }

    fn expression_statement(&mut self, expr: ExprId) {
        let first = self.summary.uses.len();
        self.expression(expr);
        let uses = &self.summary.uses[first..];
        let written = uses.iter().find_map(|used| match used.kind {
            UseKind::Write(id) => Some(id),
            _ => None,
        });
        let own_memory = Modes::LOCAL | Modes::PARAMETER | Modes::PRIVATE;
        let calls_function = || {
            uses.iter()
                .any(|used| matches!(used.kind, UseKind::Call(_)))
        };
        match (self.body[expr].kind, written) {
            (ExprKind::Assign { .. } | ExprKind::Compound { .. }, Some(id))
                if own_memory.contains(self.model[id].mode) =>
            {
                self.flow_into(first, Sink::Local(id));
            }
            (ExprKind::Call(_) | ExprKind::Construct(_), None) if !calls_function() => {
                self.flow_into(first, Sink::Dropped);
            }
            _ => {}
        }
    }
}

/// Expressions.
impl Walk<'_> {
    fn expression(&mut self, id: ExprId) {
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
            }
            ExprKind::SizeOf(Some(operand)) => {
                self.guarded(Guard::Dead, |walk| walk.expression(operand))
            }
            ExprKind::Call(call) => self.call(&body[call]),
            _ => body.visit_parts(id, &mut |part| self.expression(part)),
        }
        self.own_uses(id);
    }

    /// What the expression does once its parts have run.
    fn own_uses(&mut self, id: ExprId) {
        let body = self.body;
        let expr = &body[id];
        let at = expr.tokens;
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
