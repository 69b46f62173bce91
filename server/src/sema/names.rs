//! Binding names and looking them up: locals, then scopes from the inside out, then builtins.

use super::{Checker, Failure, Item, Referent, Scope, ScopeId, Symbol, Type, Undeclared, Wanted};
use crate::dialect::Feature;
use crate::sema::Slip;
use crate::source::{Doubts, FileId, Name, Premise, Span, is_slip};
use crate::syntax::{ExprId, ExprKind, TokenId};
use crate::tables::builtins;
use crate::tables::builtins::Builtin;
use crate::tables::numeric::NumericName;
use crate::tables::objects::ObjectKind;
use crate::tables::words::Qualifiers;

const MOST_LOCALS_TO_SUGGEST: usize = 500;
/// After a missing include, every other name may be unknown.
const MOST_GLOBALS_TO_COMPARE: usize = 5_000;

#[derive(Clone, Copy)]
pub(super) enum Found {
    Symbol(Symbol),
    Numeric(NumericName),
    Object(&'static ObjectKind),
    Function(&'static Builtin),
    /// Nothing has this name. It holds the scope that was searched.
    Nothing(ScopeId),
    /// Its qualifier is unknown or was already reported.
    Unknown,
}

impl Found {
    pub fn is_type(self) -> bool {
        matches!(
            self,
            Found::Numeric(_)
                | Found::Object(_)
                | Found::Symbol(Symbol::Type(..) | Symbol::Template(_))
        )
    }
}

fn is_record(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Type(Type::Struct(..) | Type::Enum(..), _))
}

impl Checker<'_> {
    pub fn new_scope(&mut self, name: Option<Name>, span: Span) -> ScopeId {
        let scope = Scope {
            name,
            span,
            parent: Some(self.scope),
            ..Scope::default()
        };
        scope.add_to(self.model)
    }

    pub fn lookup(&self, name: Name) -> Option<Symbol> {
        if let Some(local) = self.locals.get(name) {
            return Some(local);
        }
        let mut scopes = self.model.enclosing(self.scope);
        scopes.find_map(|scope| self.model.member(scope, name))
    }

    /// What the name already means in the very scope that is open.
    pub fn declared_here(&self, name: Name) -> Option<Symbol> {
        if self.locals.is_open() {
            return self.locals.in_this_block(name);
        }
        self.model.own_member(self.scope, name)
    }

    pub fn bind(&mut self, name: Name, symbol: Symbol) {
        if self.locals.is_open() {
            return self.locals.insert(name, symbol);
        }
        self.model.bind(self.scope, name, symbol);
    }

    /// Binds a name, and fails if it is taken.
    pub fn declare(&mut self, token: TokenId, symbol: Symbol) {
        let name = self.name(token);
        self.note_declaration(token, symbol);
        self.item(token, Item::Name(name));
        let Some(earlier) = self.declared_here(name) else {
            return self.bind(name, symbol);
        };
        let earlier_span = self.model.span_of(earlier);
        // What we assume that a host declares gives way to the shader's own declaration.
        if earlier_span.file == FileId::GENERATED || self.may_replace(earlier, symbol) {
            if matches!(earlier, Symbol::Type(..)) {
                self.model.doubt_name(name, Doubts::UNMODELLED);
            }
        } else if self.is_hidden_record(earlier, symbol) {
            return self.model.doubt_name(name, Doubts::UNMODELLED);
        } else {
            let earlier = earlier_span;
            self.fail(token, Failure::Redefinition { name, earlier });
        }
        self.bind(name, symbol);
    }

    fn may_replace(&self, earlier: Symbol, later: Symbol) -> bool {
        match (earlier, later) {
            (Symbol::Function(_), Symbol::Function(_)) => true,
            (Symbol::Type(first, _), Symbol::Type(second, _)) => {
                first == second || first == Type::Unknown || second == Type::Unknown
            }
            _ if is_record(earlier) => self.allows(Feature::SharingStructNames),
            (Symbol::Variable(id), _) if !self.is_hidden_record(earlier, later) => {
                self.model[id].is_doubtful() || self.model[id].outlives_loop
            }
            _ => false,
        }
    }

    /// As in C++, a variable or a function may share a struct's name, and hides it.
    fn is_hidden_record(&self, earlier: Symbol, later: Symbol) -> bool {
        is_record(later)
            && !matches!(earlier, Symbol::Type(..))
            && self.allows(Feature::SharingStructNames)
    }

    /// Looks up `a` or `a::b`. Where a name is both a builtin function and a type, `wanted` decides.
    pub fn find(&mut self, path: ExprId, wanted: Wanted) -> Found {
        match self.tree[path].kind {
            ExprKind::Name(token) => {
                self.find_from(self.lookup(self.name(token)), self.scope, token, wanted)
            }
            ExprKind::Scoped { scope: None, name } => {
                let global = self.model.member(ScopeId::GLOBAL, self.name(name));
                self.find_from(global, ScopeId::GLOBAL, name, wanted)
            }
            ExprKind::Scoped {
                scope: Some(qualifier),
                name,
            } => self.find_qualified(qualifier, name, wanted),
            _ => Found::Unknown,
        }
    }

    fn find_from(
        &mut self,
        declared: Option<Symbol>,
        scope: ScopeId,
        token: TokenId,
        wanted: Wanted,
    ) -> Found {
        if let Some(symbol) = declared {
            return Found::Symbol(symbol);
        }
        let builtin = self.find_builtin(self.name(token), token, wanted);
        builtin.unwrap_or(Found::Nothing(scope))
    }

    fn find_qualified(&mut self, qualifier: ExprId, token: TokenId, wanted: Wanted) -> Found {
        let name = self.name(token);
        let Some(namespace) = self.builtin_namespace(qualifier) else {
            let Some(scope) = self.qualifier_scope(qualifier) else {
                return Found::Unknown;
            };
            return self
                .model
                .member(scope, name)
                .map_or(Found::Nothing(scope), Found::Symbol);
        };
        // A shader's own headers may add to a builtin namespace.
        let own_part = self.quietly(|this| this.qualifier_scope(qualifier));
        if let Some(symbol) = own_part.and_then(|scope| self.model.member(scope, name)) {
            return Found::Symbol(symbol);
        }
        // Each DXC release adds to `vk::`, so what we lack there may well exist.
        let full_name = Name::new(&format!("{namespace}::{name}"));
        self.find_builtin(full_name, token, wanted)
            .unwrap_or(Found::Unknown)
    }

    pub fn builtin_namespace(&self, path: ExprId) -> Option<&'static str> {
        let (outer, token) = match self.tree[path].kind {
            ExprKind::Name(token)
            | ExprKind::Scoped {
                scope: None,
                name: token,
            } => ("", token),
            ExprKind::Scoped {
                scope: Some(outer),
                name,
            } => (self.builtin_namespace(outer)?, name),
            _ => return None,
        };
        let wanted = (outer, self.name(token).as_str());
        let namespaces = self.dialect.spelling().builtin_namespaces;
        let is_wanted = |full: &&str| full.rsplit_once("::").unwrap_or(("", full)) == wanted;
        namespaces.iter().copied().find(is_wanted)
    }

    /// The scope that `path::` names, unless it is unknown.
    pub fn qualifier_scope(&mut self, path: ExprId) -> Option<ScopeId> {
        self.nested(self.tokens(path), |this| this.scope_named_by(path))?
    }

    fn scope_named_by(&mut self, path: ExprId) -> Option<ScopeId> {
        if let ExprKind::Generic { .. } = self.tree[path].kind {
            let ty = self.resolve_type(path);
            return self.model.scope_of_type(ty);
        }
        let token = self.tree.last_name(path)?;
        match self.find(path, Wanted::Type) {
            Found::Symbol(symbol) => {
                self.note(token, Referent::Symbol(symbol));
                return self.model.scope_of(symbol);
            }
            Found::Nothing(scope) => self.undeclared(token, Wanted::Type, scope),
            _ => {}
        }
        None
    }

    /// Why a name may have a meaning that we do not know of.
    pub fn doubts_of_name(&self, token: TokenId) -> Doubts {
        self.unseen_at(token) | self.model.doubts_of_name(self.name(token))
    }

    pub fn undeclared(&mut self, token: TokenId, wanted: Wanted, scope: ScopeId) {
        let name = self.name(token);
        if self.dialect.target.host.macros.contains(&name) {
            return self.note(token, Referent::Unknown);
        }
        let mut doubts = self.doubts_of_name(token);
        if wanted == Wanted::Value && self.tree.is_below_unfinished(token) {
            doubts |= Doubts::DAMAGED;
        }
        for searched in self.model.enclosing(scope) {
            doubts |= self.model[searched].doubts;
        }
        if doubts.hide(Undeclared::premise(name)) {
            self.leave_unjudged(token, doubts);
            if doubts.are_of_unseen_text()
                && let Some(meant) = self.one_slip_from(name, wanted, scope)
            {
                self.fail(
                    token,
                    Failure::Slip(Slip {
                        wanted,
                        name,
                        meant,
                    }),
                );
            } else if wanted == Wanted::Value && !doubts.hide(Premise::AllMembers) {
                self.fail(token, Failure::DoubtedName(name));
            }
            return self.note(token, Referent::Unknown);
        }
        if let Some(blamed) = self.locals.take_blame(name) {
            if let Some(header_end) = blamed {
                self.fail(header_end, Failure::LacksBody(name));
            }
            return self.note(token, Referent::Unknown);
        }
        let locals = self.locals.names().take(MOST_LOCALS_TO_SUGGEST).collect();
        let undeclared = Undeclared {
            wanted,
            name,
            scope,
            locals,
        };
        self.fail(token, Failure::Undeclared(undeclared));
    }

    /// A visible name that a header is unlikely to declare a twin of.
    fn one_slip_from(&mut self, name: Name, wanted: Wanted, scope: ScopeId) -> Option<Name> {
        if Undeclared::looks_like_macro(name) {
            return None;
        }
        let is_meant = |other: &Name| is_slip(&name, other);
        if wanted == Wanted::Value
            && let Some(local) = self
                .locals
                .names()
                .take(MOST_LOCALS_TO_SUGGEST)
                .find(is_meant)
        {
            return Some(local);
        }
        self.model.ask_about_all_names();
        let is_builtin_meant = wanted == Wanted::Function;
        let builtin = builtins::functions(self.dialect.language())
            .iter()
            .map(|function| function.name)
            .filter(|_| is_builtin_meant);
        let is_searched =
            self.model.variables.len() + self.model.functions.len() <= MOST_GLOBALS_TO_COMPARE;
        let visible = self
            .model
            .members_of(self.model.enclosing(scope))
            .take_while(|_| is_searched);
        let declared = visible
            .filter(|&(_, symbol)| wanted.is_met_by(symbol))
            .map(|(name, _)| name);
        declared
            .chain(builtin)
            .filter(is_meant)
            .min_by_key(|other| other.as_str())
    }

    pub fn wrong_kind(&mut self, token: TokenId, wanted: Wanted) {
        if !self.doubts_of_name(token).hide(Premise::AllNames) {
            let name = self.name(token);
            self.fail(token, Failure::WrongKind { wanted, name });
        }
    }

    /// For a name that is not what its place wants.
    pub fn not_found(&mut self, found: Found, token: TokenId, wanted: Wanted) {
        match found {
            Found::Nothing(scope) => self.undeclared(token, wanted, scope),
            Found::Unknown => self.note(token, Referent::Unknown),
            // It is the type of the uniforms that select among its kind. A call through one is not followed.
            Found::Symbol(symbol @ Symbol::Function(id))
                if wanted == Wanted::Type && self.model[id].is(Qualifiers::SUBROUTINE) =>
            {
                self.note(token, Referent::Symbol(symbol))
            }
            _ => self.wrong_kind(token, wanted),
        }
    }
}
