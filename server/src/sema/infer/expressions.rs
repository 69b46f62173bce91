//! Hands each kind of expression to its file, and resolves names.

use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::sema::names::Found;
use crate::sema::{Checker, ExprId, ExprKind, Referent, Symbol, Type, Value, Wanted};
use crate::syntax::{self, ExprKind as Written, TokenId, Tokens};
use crate::tables::words::{self, WordKind};

impl Checker<'_> {
    pub fn expression(&mut self, id: syntax::ExprId) -> ExprId {
        let at = self.tokens(id);
        let typed = self.nested(at, |this| this.expression_of_its_kind(id, at));
        typed.unwrap_or_else(|| self.hole(&[], at))
    }

    pub(super) fn expressions(&mut self, ids: &[syntax::ExprId]) -> Vec<ExprId> {
        ids.iter().map(|&id| self.expression(id)).collect()
    }

    fn expression_of_its_kind(&mut self, id: syntax::ExprId, at: Tokens) -> ExprId {
        let tree = self.tree;
        match tree[id].kind {
            Written::Literal(token) => self.literal(token),
            Written::Name(token) | Written::Scoped { name: token, .. } => {
                self.named_value(id, token, at)
            }
            Written::Paren(inner) => self.parenthesized(inner, at),
            Written::Prefix(operator, operand) | Written::Postfix(operator, operand) => {
                self.unary(operator, operand, at)
            }
            Written::Binary(operator, left, right) => self.binary(operator, left, right, at),
            Written::Assign(operator, target, source) => {
                self.assignment(operator, target, source, at)
            }
            Written::Ternary(condition, then, otherwise) => {
                self.choice(condition, then, otherwise, at)
            }
            Written::Call { callee, arguments } => self.call(callee, &tree[arguments], at),
            Written::Index { base, index } => self.index(base, index, at),
            Written::Member { base, name, .. } => {
                let base = self.expression(base);
                match name {
                    Some(token) => self.member(base, token, at),
                    None => self.hole(&[base], at),
                }
            }
            Written::Cast { ty, value } => {
                let ty = self.resolve_type(ty);
                self.cast(ty, value, true, at)
            }
            Written::List(items) => {
                let items = self.expressions(&tree[items]);
                let items = self.body.add_list(&items);
                self.add_untyped(ExprKind::List(items), at)
            }
            Written::Generic { base, arguments } => {
                self.quietly(|this| this.constant(base));
                self.template_arguments(&tree[arguments]);
                self.hole(&[], at)
            }
            Written::Hole
            | Written::Omitted
            | Written::Unsigned(_)
            | Written::Definition(_)
            | Written::OpaqueType => self.hole(&[], at),
        }
    }

    fn parenthesized(&mut self, inner: syntax::ExprId, at: Tokens) -> ExprId {
        let expr = self.expression(inner);
        let inside = self.body[expr].written();
        let is_snug = at.first.0 + 1 == inside.first.0 && inside.last.0 + 1 == at.last.0;
        if is_snug && self.tree[at.last].kind == Kind::CloseParen {
            self.body[expr].parentheses += 1;
        }
        expr
    }

    fn named_value(&mut self, path: syntax::ExprId, token: TokenId, at: Tokens) -> ExprId {
        match self.find(path, Wanted::Value) {
            Found::Symbol(Symbol::Variable(id)) => {
                let variable = &self.model[id];
                if variable.ty == Type::Unknown {
                    return self.add_untyped(ExprKind::Variable(id), at);
                }
                return self.add(ExprKind::Variable(id), variable.ty, variable.value, at);
            }
            Found::Symbol(symbol @ Symbol::Function(_))
                if self.allows(Feature::FunctionsAsArguments) =>
            {
                self.note(token, Referent::Symbol(symbol));
            }
            // What is a type or a value may depend on a template's arguments.
            Found::Symbol(symbol @ Symbol::Type(Type::Unknown, _)) => {
                self.note(token, Referent::Symbol(symbol))
            }
            Found::Nothing(_) if self.name(token) == "this" && self.allows(Feature::Methods) => {
                return self.this(token);
            }
            found => self.not_found(found, token, Wanted::Value),
        }
        self.hole(&[], at)
    }

    fn this(&mut self, token: TokenId) -> ExprId {
        if let Some(word) = words::find(self.language(), self.name(token), &[WordKind::Keyword]) {
            self.note(token, Referent::Word(word));
        }
        let owner = self
            .body
            .owner
            .map(|id| Type::Struct(id, self.model[id].name));
        self.add(
            ExprKind::This,
            owner.unwrap_or_default(),
            Value::Runtime,
            token.into(),
        )
    }
}
