//! Namespaces and `using`.

use crate::sema::names::Found;
use crate::sema::{Checker, Referent, ScopeId, Symbol, Wanted};
use crate::source::{Doubts, Name, Span};
use crate::syntax::{DeclId, ExprId, TokenId, Tokens};

impl Checker<'_> {
    pub fn namespace(&mut self, name: Option<TokenId>, members: &[DeclId], tokens: Tokens) {
        let scope = match name {
            Some(token) => self.open_namespace(token, tokens),
            None => self.scope,
        };
        self.within(scope, |this| {
            for &member in members {
                this.declaration(member);
            }
        });
    }

    fn open_namespace(&mut self, token: TokenId, tokens: Tokens) -> ScopeId {
        let name = self.name(token);
        let scope = match self.declared_here(name) {
            Some(Symbol::Namespace(scope)) => scope,
            _ => self.new_scope(Some(name), self.tree.span(token)),
        };
        self.bind(name, Symbol::Namespace(scope));
        self.note_declaration(token, Symbol::Namespace(scope));
        self.model[scope].extents.push(self.tree.span(tokens));
        scope
    }

    /// In a function it lasts a little too long, which at worst misses an error.
    pub fn using_namespace(&mut self, path: ExprId) {
        if let Some(used) = self.used_namespace(path) {
            self.model[self.scope].includes.push(used);
        }
    }

    fn used_namespace(&mut self, path: ExprId) -> Option<ScopeId> {
        let Some(builtin) = self.builtin_namespace(path) else {
            return self.qualifier_scope(path);
        };
        let own_part = self.quietly(|this| this.qualifier_scope(path));
        own_part.or_else(|| Some(self.new_scope(Some(Name::new(builtin)), Span::BUILTIN)))
    }

    pub fn using(&mut self, path: ExprId) {
        let Some(token) = self.tree.last_name(path) else {
            return;
        };
        match self.find(path, Wanted::Value) {
            Found::Symbol(symbol) => {
                self.note(token, Referent::Symbol(symbol));
                self.bind(self.name(token), symbol);
            }
            Found::Nothing(scope) => self.undeclared(token, Wanted::Value, scope),
            _ => self.model.doubt_name(self.name(token), Doubts::UNMODELLED),
        }
    }
}
