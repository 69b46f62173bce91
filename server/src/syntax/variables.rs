//! Declarators: the names that a declaration declares, with what surrounds each.

use super::{
    Declarator, ExprId, ExprKind, ExprList, NameKind, Parser, Specifiers, TokenId, Variables,
};
use crate::dialect::Feature;
use crate::preprocess::Kind;

impl Parser<'_> {
    pub(super) fn variables_since(
        &self,
        start: usize,
        specifiers: Specifiers,
        ty: ExprId,
        declarators: Vec<Declarator>,
    ) -> Variables {
        Variables {
            specifiers,
            ty,
            declarators,
            tokens: self.since(start),
        }
    }

    /// `a, b[2] = c;`
    pub(super) fn declarators(&mut self, scope: Option<ExprId>, kind: NameKind) -> Vec<Declarator> {
        let mut declarators = Vec::with_capacity(1);
        if self.is_at_padding() {
            declarators.push(self.declarator(None));
            self.finish_statement();
            return declarators;
        }
        let mut has_state_block = false;
        while let Some(name) = self.expect_name() {
            self.declare(name, kind);
            let declarator = self.declarator(Some(name));
            declarators.push(Declarator {
                scope,
                ..declarator
            });
            has_state_block |= self.eat_state_block();
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        if !has_state_block || self.is_at(Kind::Semicolon) {
            self.finish_statement();
        }
        declarators
    }

    /// A bit field without a name.
    fn is_at_padding(&self) -> bool {
        self.allows(Feature::Semantics)
            && self.is_at(Kind::Colon)
            && self.kind_ahead(1) == Kind::Number
    }

    /// The one declarator of a parameter or a condition, whose name is already read.
    pub(super) fn sole_declarator(&mut self, name: Option<TokenId>) -> Vec<Declarator> {
        if let Some(name) = name {
            self.declare(name, NameKind::Value);
        }
        vec![self.declarator(name)]
    }

    /// What follows a declared name.
    pub(super) fn declarator(&mut self, name: Option<TokenId>) -> Declarator {
        let dimensions = self.dimensions();
        let mut annotations = self.annotations();
        let mut initializer = None;
        if self.eat(Kind::Assign) && !self.eat_state_initializer() {
            initializer = Some(self.initializer());
            annotations.extend(self.annotations());
        }
        Declarator {
            name,
            scope: None,
            dimensions,
            annotations,
            initializer,
        }
    }

    fn dimensions(&mut self) -> ExprList {
        let mark = self.begin_list();
        while self.is_at_subscript() {
            self.list_item(Self::subscript);
        }
        self.end_list(mark)
    }

    /// The `S::` or `S<T>::` before the name of a member that is defined outside its struct.
    pub(super) fn declarator_scope(&mut self) -> Option<ExprId> {
        let start = self.at;
        let mut scope = None;
        while self.is_at_declarator_scope() {
            let name = self.bump();
            let kind = match scope {
                Some(_) => ExprKind::Scoped { scope, name },
                None => ExprKind::Name(name),
            };
            let mut base = self.add_expr(start, kind);
            if self.is_at(Kind::Less) {
                base = self.generic(start, base);
            }
            self.expect(Kind::Scope);
            scope = Some(base);
        }
        scope
    }

    fn is_at_declarator_scope(&self) -> bool {
        self.allows(Feature::Methods)
            && self.is_at(Kind::Word)
            && matches!(self.kind_ahead(1), Kind::Scope | Kind::Less | Kind::Word)
            && self.type_at(self.at).is_some_and(|ty| ty.name > self.at)
    }
}
