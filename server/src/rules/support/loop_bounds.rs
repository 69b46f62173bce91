//! The loops that no optimizer can unroll.

use crate::flow::{Guard, Summary};
use crate::preprocess::Kind;
use crate::reflect::Reach;
use crate::sema::{Body, ExprId, ExprKind, Loop, Model, StmtId, StmtKind, Value, VariableId};
use crate::tables::numeric::Scalar;

/// How many locals and operators a bound is followed through.
const DEEPEST: usize = 8;

pub struct Bounds<'a> {
    model: &'a Model,
    body: &'a Body,
    is_entry: bool,
}

impl<'a> Bounds<'a> {
    /// For the body of a function that the entry point reaches.
    pub fn new(model: &'a Model, reach: &Reach<'_>, body: &'a Body) -> Bounds<'a> {
        Bounds {
            model,
            body,
            is_entry: body.function == Some(reach.entry.function),
        }
    }

    /// What a counter that starts at a constant is compared with.
    pub fn varying_bound(&self, parts: &Loop) -> Option<ExprId> {
        let body = self.body;
        let ExprKind::Binary {
            operator,
            left,
            right,
        } = body[body.tested(parts.condition?)?].kind
        else {
            return None;
        };
        let StmtKind::Define(defined) = &body[parts.start?].kind else {
            return None;
        };
        let counter = body[defined]
            .iter()
            .find(|definition| body.root_variable(left) == Some(definition.variable))?;
        let is_counted =
            operator.compare(0, 0).is_some() && body[counter.initializer?].value.is_constant();
        (is_counted && !self.may_leave(parts.body) && self.surely_varies(right, DEEPEST))
            .then_some(right)
    }

    /// A jump may give it a most number of passes.
    fn may_leave(&self, statement: StmtId) -> bool {
        let inside = self.body[statement].tokens;
        let mut jumps = self
            .body
            .stmts()
            .filter(|other| matches!(other.kind, StmtKind::Break | StmtKind::Return(_)));
        jumps.any(|jump| inside.contains(jump.tokens.first))
    }

    /// Other operators, such as `&` and `%`, may bound it well enough for the optimizer.
    fn surely_varies(&self, expr: ExprId, depth: usize) -> bool {
        let Some(depth) = depth.checked_sub(1) else {
            return false;
        };
        match self.body[expr].kind {
            ExprKind::Variable(id) => match self.model[id].value {
                Value::Varying => self.body[expr].ty.scalar() != Some(Scalar::Bool),
                Value::Parameter => self.is_entry && !self.is_written(id),
                _ => self
                    .only_value(id)
                    .is_some_and(|value| self.surely_varies(value, depth)),
            },
            ExprKind::Field { base: part, .. }
            | ExprKind::Swizzle { base: part, .. }
            | ExprKind::Cast { operand: part, .. }
            | ExprKind::Convert(part) => {
                let is_narrow = self.body[part]
                    .ty
                    .scalar()
                    .is_some_and(|scalar| scalar == Scalar::Bool || scalar.bits() < 32);
                !is_narrow && self.surely_varies(part, depth)
            }
            ExprKind::Binary {
                operator: Kind::Plus | Kind::Minus,
                left,
                right,
            } => self.body[right].value.is_constant() && self.surely_varies(left, depth),
            _ => false,
        }
    }

    fn is_written(&self, id: VariableId) -> bool {
        self.body
            .writes
            .iter()
            .any(|write| self.body.root_variable(write.target) == Some(id))
    }

    fn only_value(&self, local: VariableId) -> Option<ExprId> {
        let definition = self
            .body
            .definitions
            .iter()
            .find(|definition| definition.variable == local)?;
        definition.initializer.filter(|_| !self.is_written(local))
    }

    pub fn is_kept(&self, expr: ExprId) -> bool {
        let guard = Summary::of(self.model, self.body).guard_at(expr);
        guard == Guard::Kept || guard == Guard::Parameter && self.is_entry
    }
}
