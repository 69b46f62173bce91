//! Structs.

use std::sync::Arc;

use crate::sema::{
    Checker, Details, Failure, Item, Struct, StructId, StructKind, Symbol, Type, TypeProblem,
};
use crate::source::{Doubts, Limit, Name, Premise, Span};
use crate::syntax::{DeclId, DeclKind, ExprId, Record, Tokens};
use crate::tables::words::Qualifiers;

/// Bases beyond this many are not followed, since every look-up walks them.
const MOST_BASES: usize = 64;

impl Checker<'_> {
    pub fn new_struct(&mut self, name: Name, span: Span, kind: StructKind) -> StructId {
        let record = Struct {
            name,
            span,
            declaration: span,
            kind,
            scope: self.new_scope(Some(name), span),
            base: None,
            fields: Vec::new(),
            complete: false,
            components: None,
            qualifiers: Qualifiers::empty(),
            details: Arc::default(),
            cells: Arc::default(),
            layouts: Arc::default(),
            depth: 0,
            instance_of: None,
        };
        record.add_to(self.model)
    }

    pub fn complete_struct(&mut self, id: StructId) {
        self.model[id].components = self.count_components(id);
        let record = &mut self.model[id];
        record.complete = true;
        // Every model that has its announcement has those, and may go on to define it otherwise.
        record.cells = Arc::default();
        record.layouts = Arc::default();
    }

    fn count_components(&self, id: StructId) -> Option<usize> {
        if self.model[self.model[id].scope].may_hold_more() {
            return None;
        }
        let mut sum: usize = 0;
        for field in self.model.all_fields(id) {
            // A bit field without a name takes no value.
            if self.model[field].name.is_empty() {
                return None;
            }
            sum = sum.checked_add(self.conversions().components(self.model[field].ty)?)?;
        }
        Some(sum)
    }

    /// A struct or enum, where it is defined or announced.
    pub fn definition(&mut self, id: DeclId) -> Type {
        let tree = self.tree;
        match &tree[id].kind {
            DeclKind::Enum(written) => self.enumeration(written, tree[id].tokens),
            DeclKind::Record(written) => self.record(written, tree[id].tokens),
            _ => Type::Unknown,
        }
    }

    fn record(&mut self, written: &Record, tokens: Tokens) -> Type {
        let name = written.name.map_or(Name::empty(), |token| self.name(token));
        let announced = match self.declared_here(name) {
            Some(Symbol::Type(Type::Struct(id, _), _))
                if !self.model[id].complete || written.members.is_none() =>
            {
                Some(id)
            }
            _ => None,
        };
        let span = self.tree.span(written.name.unwrap_or(tokens.first));
        let id = announced.unwrap_or_else(|| self.new_struct(name, span, StructKind::Plain));
        let ty = Type::Struct(id, name);
        let symbol = Symbol::Type(ty, self.model[id].span);
        match written.name {
            Some(token) if announced.is_some() => self.note_declaration(token, symbol),
            Some(token) => self.declare(token, symbol),
            None => {}
        }
        self.fill_struct(id, written, tokens);
        ty
    }

    pub fn fill_struct(&mut self, id: StructId, written: &Record, tokens: Tokens) {
        let attributes = self.attributes(&written.attributes);
        let Some(members) = &written.members else {
            return;
        };
        let scope = self.model[id].scope;
        self.model[id].declaration = self.tree.span(tokens);
        if !attributes.is_empty() {
            self.model[id].details = Arc::new(Details {
                attributes,
                ..Details::default()
            });
        }
        self.model[scope].extents.push(self.tree.span(tokens));
        for &base in &written.bases {
            self.inherit(id, base);
        }
        let is_nested = self.record.is_some();
        self.item(
            written.name.unwrap_or(tokens.first),
            Item::Struct {
                id,
                has_members: !members.is_empty(),
                is_nested,
            },
        );
        let first_method = self.waiting_methods.len();
        self.members(id, members);
        if self.record.is_some() {
            return;
        }
        let methods = self.waiting_methods.split_off(first_method);
        // Those of a template's instance get their bodies when they are first called.
        if self.context.instantiated_at.is_none() {
            for method in methods {
                self.infer_saved_body(method, None);
            }
        }
    }

    fn inherit(&mut self, id: StructId, written: ExprId) {
        let scope = self.model[id].scope;
        let ty = self.resolve_type(written);
        let is_builtin = ty
            .as_struct()
            .is_none_or(|base| self.model[base].span == Span::BUILTIN);
        if is_builtin && !ty.is_opaque_to_us() {
            self.fail(
                self.tokens(written),
                Failure::BadType(TypeProblem::Base(ty)),
            );
        }
        let base = ty.as_struct();
        let Some(base) = base.filter(|&base| self.can_follow_base(id, base)) else {
            self.model[scope].doubts |= Doubts::UNMODELLED;
            return;
        };
        let base_scope = self.model[base].scope;
        let doubts = self.model[base_scope].doubts;
        self.model[scope].includes.push(base_scope);
        self.model[scope].doubts |= doubts;
        // The others are interfaces, which have no fields.
        if self.model[id]
            .base
            .is_none_or(|earlier| self.model[earlier].fields.is_empty())
        {
            self.model[id].base = Some(base);
        } else if !self.model[base].fields.is_empty() {
            self.fail(
                self.tokens(written),
                Failure::BadType(TypeProblem::SecondBase),
            );
        }
    }

    fn can_follow_base(&self, id: StructId, base: StructId) -> bool {
        let inherited = self.model.with_included(self.model[base].scope).len();
        let own = self.model[self.model[id].scope].includes.len();
        self.model[base].complete && inherited + own < MOST_BASES
    }

    pub fn members(&mut self, id: StructId, members: &[DeclId]) {
        let scope = self.model[id].scope;
        let locals = self.locals.suspend();
        let outer = self.record.replace(id);
        for &member in members {
            self.within(scope, |this| this.declaration(member));
            // What did not parse may be a macro that we cannot see, and declare more.
            let first = self.tree[member].tokens.first;
            let unseen = self.unseen_at(first);
            if unseen.hide(Premise::AllNames) && self.tree.is_damaged(first) {
                self.model[scope].doubts |= unseen;
            }
        }
        self.locals.resume(locals);
        self.record = outer;
        self.model[id].depth = self.depth_of(id);
        if let Some(&first) = members.first()
            && self.model[id].depth > Limit::Nesting.most()
        {
            self.passed_limit(self.tree[first].tokens, Limit::Nesting);
            self.model[id].fields.clear();
        }
        self.complete_struct(id);
    }

    fn depth_of(&self, id: StructId) -> usize {
        let fields = self.model.all_fields(id).into_iter();
        let inner = fields.filter_map(|field| self.model[field].ty.innermost().as_struct());
        inner
            .map(|inner| self.model[inner].depth + 1)
            .max()
            .unwrap_or(0)
    }
}
