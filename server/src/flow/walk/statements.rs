//! Under which guard each statement runs, and where its values go.

use super::{Walk, may_need_capability};
use crate::flow::{Guard, Sink, Use, UseKind};
use crate::sema::{Definition, ExprId, ExprKind, Loop, StmtId, StmtKind, Value, VariableKind};
use crate::tables::modes::Modes;

impl Walk<'_> {
    pub(super) fn statement(&mut self, id: StmtId) {
        let body = self.body;
        match body[id].kind {
            StmtKind::Empty | StmtKind::Case(None) | StmtKind::Break | StmtKind::Continue => {}
            StmtKind::Expr(expr) => self.expression_statement(expr),
            StmtKind::Define(ref range) => {
                for &definition in &body[range] {
                    self.definition(definition);
                }
            }
            StmtKind::Block(ref statements) => self.block(statements),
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

    /// What follows a jump is dead, up to the next label.
    fn block(&mut self, statements: &[StmtId]) {
        let mut has_jumped = false;
        for &id in statements {
            let kind = &self.body[id].kind;
            has_jumped &= !matches!(kind, StmtKind::Case(_));
            if has_jumped {
                self.branch(Guard::Dead, id);
            } else {
                self.statement(id);
            }
            has_jumped |= matches!(
                kind,
                StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue
            );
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
