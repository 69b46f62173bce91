//! From a function's syntax to its typed body.

mod assignments;
mod builtin_calls;
mod call_site;
mod calls;
mod choices;
mod constructors;
mod expressions;
mod indexing;
mod lists;
mod literals;
mod members;
mod methods;
mod operands;
mod operators;
mod overloads;
mod statements;
mod swizzles;
mod ties;

use super::{
    Access, Checker, ConversionPlace, Expr, ExprId, ExprKind, Failure, FunctionId, Symbol, Type,
    Value,
};
use crate::dialect::Feature;
use crate::syntax::{self, DeclKind, Tokens};

impl Checker<'_> {
    /// Gives the function its body if it has none yet. `called_at` is the call that needs a template's.
    pub fn infer_saved_body(&mut self, id: FunctionId, called_at: Option<Tokens>) {
        // A write to the model would copy what a snapshot shares.
        if self.model[id].untyped_body.is_none() {
            return;
        }
        let Some(saved) = self.model[id].untyped_body.take() else {
            return;
        };
        let DeclKind::Function(written) = &saved.tree[saved.declaration].kind else {
            return;
        };
        let Some(block) = written.body else { return };
        let context = called_at.map_or(self.context, |at| self.context_of_instance(at));
        let body = self.elsewhere(&saved.tree, saved.scope, context, |inner| {
            let (mut body, ()) = inner.in_new_body(|this| this.function_body(id, block));
            body.function_name = Some(written.name_tokens);
            inner.keep_body(body)
        });
        self.model[id].body = Some(body);
    }

    fn function_body(&mut self, id: FunctionId, block: syntax::StmtId) {
        let tokens = self.tree[block].tokens;
        let length = (tokens.last.0 - tokens.first.0) as usize;
        let function = &self.model[id];
        self.body.function = Some(id);
        self.body.owner = function.owner;
        self.body.reserve(length);
        self.locals.reserve(function.parameters.len() + length / 24);
        self.locals.open();
        for &parameter in &function.parameters {
            self.locals
                .insert(self.model[parameter].name, Symbol::Variable(parameter));
        }
        if self.allows(Feature::ShadowingParameters) || function.is_doubtful() {
            self.locals.open();
        }
        self.body.root = Some(self.statements_in_this_scope(block));
        self.close_block(tokens);
    }

    pub fn ty(&self, expr: ExprId) -> Type {
        self.body[expr].ty
    }

    pub fn value(&self, expr: ExprId) -> Value {
        self.body[expr].value
    }

    /// The value of an expression in a declaration.
    pub fn constant(&mut self, written: syntax::ExprId) -> Value {
        let expr = self.expression(written);
        self.value(expr)
    }

    fn add(&mut self, kind: ExprKind, ty: Type, value: Value, tokens: Tokens) -> ExprId {
        self.body.add_expr(Expr {
            kind,
            ty,
            value,
            tokens,
            parentheses: 0,
            access: Access::Read,
        })
    }

    /// An expression whose type we cannot tell. It counts as a constant, so that it raises no further failure.
    fn add_untyped(&mut self, kind: ExprKind, tokens: Tokens) -> ExprId {
        self.add(kind, Type::Unknown, Value::Constant, tokens)
    }

    fn hole(&mut self, parts: &[ExprId], tokens: Tokens) -> ExprId {
        let parts = self.body.add_list(parts);
        self.add_untyped(ExprKind::Hole(parts), tokens)
    }

    fn fail_at(&mut self, expr: ExprId, failure: Failure) {
        self.fail(self.body[expr].written(), failure);
    }

    /// Makes a conversion explicit that is known to be possible.
    fn converted(&mut self, expr: ExprId, to: Type) -> ExprId {
        let operand = &self.body[expr];
        if operand.ty == to || to == Type::Unknown || operand.ty == Type::Unknown {
            return expr;
        }
        self.add(
            ExprKind::Convert(expr),
            to,
            operand.value.converted(to),
            operand.written(),
        )
    }

    /// Converts implicitly, or fails and leaves the expression as it is.
    fn convert(&mut self, expr: ExprId, to: Type, place: ConversionPlace) -> ExprId {
        if self.require_conversion(self.ty(expr), to, self.body[expr].written(), place) {
            return self.converted(expr, to);
        }
        expr
    }

    fn require_conversion(
        &mut self,
        from: Type,
        to: Type,
        at: Tokens,
        place: ConversionPlace,
    ) -> bool {
        let is_possible =
            self.conversions().implicit(from, to).is_some() || self.model.converts_itself(from);
        if !is_possible {
            self.fail(at, Failure::Conversion { from, to, place });
        }
        is_possible
    }

    /// The value of something that is computed from all of these.
    fn combined_value(&self, parts: &[ExprId]) -> Value {
        parts
            .iter()
            .fold(Value::Constant, |value, &part| value.with(self.value(part)))
    }
}
