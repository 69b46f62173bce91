//! Enums.

use crate::dialect::Feature;
use crate::sema::{Checker, Failure, Symbol, Type, TypeProblem, Value, Variable};
use crate::source::Name;
use crate::syntax::{Enum, ExprId, Tokens};
use crate::tables::numeric::Scalar;

impl Checker<'_> {
    pub fn enumeration(&mut self, written: &Enum, tokens: Tokens) -> Type {
        self.require_feature(tokens.first, Feature::Enums);
        let name = written.name.map_or(Name::empty(), |token| self.name(token));
        let span = self.tree.span(written.name.unwrap_or(tokens.first));
        let base = written.base.and_then(|base| self.enum_base(base));
        let scope = match self.declared_here(name) {
            Some(Symbol::Type(Type::Enum(announced, ..), _)) => announced,
            _ => self.new_scope(Some(name), span),
        };
        self.model[scope].extents.push(self.tree.span(tokens));
        let ty = Type::Enum(scope, base.unwrap_or(Scalar::I32), name);
        if let Some(token) = written.name {
            self.declare(token, Symbol::Type(ty, span));
        }
        let mut value = Value::Int(0);
        for &(token, stated) in &written.items {
            if let Some(stated) = stated {
                value = self
                    .within(scope, |this| this.constant(stated))
                    .converted(ty);
            }
            let item = Variable::constant(self.name(token), self.tree.span(token), ty, value);
            let symbol = Symbol::Variable(item.add_to(self.model));
            self.model.bind(scope, self.name(token), symbol);
            if written.scoped {
                self.note_declaration(token, symbol);
            } else {
                self.declare(token, symbol);
            }
            value = value
                .int()
                .map_or(Value::Constant, |last| Value::Int(last.wrapping_add(1)));
        }
        ty
    }

    fn enum_base(&mut self, written: ExprId) -> Option<Scalar> {
        let ty = self.resolve_type(written);
        if ty.scalar()?.is_float() {
            self.fail(
                self.tokens(written),
                Failure::BadType(TypeProblem::EnumBase(ty)),
            );
            return None;
        }
        ty.scalar()
    }
}
