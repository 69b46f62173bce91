//! Structs and enums.

use std::sync::Arc;

use super::{
    Checker, Construct, Referent, Struct, StructId, StructKind, Subject, Symbol, Type, Value,
    Variable, VariableId, VariableKind,
};
use crate::dialect::gate::gate;
use crate::source::{Limit, Name, Span};
use crate::syntax::{self, DeclId, DeclKind, Record, Tokens};
use crate::tables::numeric::Scalar;
use crate::tables::words::Qualifiers;

/// Bases beyond this many are not followed, since every look-up walks them.
const MOST_BASES: usize = 64;

impl Checker<'_> {
    pub(super) fn new_struct(&mut self, name: Name, span: Span, kind: StructKind) -> StructId {
        let scope = self.new_scope(Some(name), span);
        let (qualifiers, details) = (Qualifiers::empty(), Arc::default());
        let fields = Vec::new();
        Struct {
            name,
            span,
            declaration: span,
            kind,
            scope,
            base: None,
            fields,
            complete: false,
            components: None,
            qualifiers,
            details,
            depth: 0,
            instance_of: None,
        }
        .add_to(self.model)
    }

    pub(super) fn complete_struct(&mut self, id: StructId) {
        let conversions = self.conversions();
        let add = |sum: usize, &field: &VariableId| {
            sum.checked_add(conversions.components(self.model[field].ty)?)
        };
        let components = self
            .model
            .all_fields(id)
            .iter()
            .try_fold(0, add)
            .filter(|_| !self.model[self.model[id].scope].open)
            // A bit field without a name takes no value.
            .filter(|_| {
                self.model[id]
                    .fields
                    .iter()
                    .all(|&field| !self.model[field].name.is_empty())
            });
        (self.model[id].components, self.model[id].complete) = (components, true);
    }

    /// A struct or enum, where it is defined or announced.
    pub(super) fn definition(&mut self, id: DeclId) -> Type {
        let tree = self.tree;
        match &tree[id].kind {
            DeclKind::Enum(definition) => self.enumeration(definition, tree[id].tokens),
            DeclKind::Record(record) => {
                let span = tree.span(record.name.unwrap_or(tree[id].tokens.first));
                let name = record.name.map_or(Name::empty(), |token| tree[token].name);
                let announced = match self.declared_here(name) {
                    Some(Symbol::Type(Type::Struct(earlier, _), _))
                        if !self.model[earlier].complete || record.members.is_none() =>
                    {
                        Some(earlier)
                    }
                    _ => None,
                };
                let struct_id =
                    announced.unwrap_or_else(|| self.new_struct(name, span, StructKind::Plain));
                let symbol =
                    Symbol::Type(Type::Struct(struct_id, name), self.model[struct_id].span);
                match record.name {
                    Some(token) if announced.is_some() => {
                        self.note_as(token, Referent::Symbol(symbol), true)
                    }
                    Some(token) => self.declare(token, symbol),
                    None => {}
                }
                self.fill_struct(struct_id, record, tree[id].tokens);
                Type::Struct(struct_id, name)
            }
            _ => Type::Unknown,
        }
    }

    pub(super) fn fill_struct(&mut self, id: StructId, record: &Record, tokens: Tokens) {
        self.attributes(&record.attributes);
        let Some(members) = &record.members else {
            return;
        };
        let scope = self.model[id].scope;
        self.model[id].declaration = self.tree.span(tokens);
        self.model[scope].extents.push(self.tree.span(tokens));
        for &base in &record.bases {
            match self.resolve_type(base).as_struct().filter(|&base| {
                self.model[base].complete
                    && self.model.with_included(self.model[base].scope).len()
                        + self.model[scope].includes.len()
                        < MOST_BASES
            }) {
                Some(base) => {
                    let base_scope = self.model[base].scope;
                    self.model[scope].includes.push(base_scope);
                    self.model[scope].open |= self.model[base_scope].open;
                    if self.model[id]
                        .base
                        .is_none_or(|earlier| self.model[earlier].fields.is_empty())
                    {
                        self.model[id].base = Some(base);
                    }
                }
                None => self.model[scope].open = true,
            }
        }
        if self.glsl
            && members.is_empty()
            && !self
                .dialect
                .target
                .host
                .doubts
                .contains(crate::source::Doubts::UNSEEN_INCLUDER)
        {
            self.forbid(record.name.unwrap_or(tokens.first), Construct::EmptyStruct);
        }
        let first_function = self.model.functions.len() as u32;
        self.members(id, members, |this, member| this.declaration(member));
        // A method may use members declared after it. Those of a template are checked when first called.
        if self.context.instantiated_at.is_none() && self.record.is_none() {
            (first_function..self.model.functions.len() as u32)
                .map(super::FunctionId)
                .for_each(|method| self.check_saved_body(method, None));
        }
    }

    pub(super) fn members(
        &mut self,
        id: StructId,
        members: &[DeclId],
        declare: impl Fn(&mut Self, DeclId),
    ) {
        let (scope, tree) = (self.model[id].scope, self.tree);
        let (locals, outer) = (self.body.locals.suspend(), self.record.replace(id));
        self.within(scope, |this| {
            members.iter().for_each(|&member| declare(this, member))
        });
        self.body.locals.resume(locals);
        self.record = outer;
        // A member that did not parse, or a macro that we cannot see, may have declared more.
        let is_unclear = |&member: &DeclId| {
            tree.is_damaged(tree[member].tokens.first)
                && self.is_incomplete_at(tree[member].tokens.first)
        };
        self.model[scope].open |= members.iter().any(is_unclear);
        let inner = self
            .model
            .all_fields(id)
            .into_iter()
            .filter_map(|field| self.model[field].ty.innermost().as_struct());
        self.model[id].depth = inner
            .map(|inner| self.model[inner].depth + 1)
            .max()
            .unwrap_or(0);
        if let Some(&first) = members
            .first()
            .filter(|_| self.model[id].depth > Limit::Nesting.most())
        {
            self.passed_limit(tree[first].tokens, Limit::Nesting);
            self.model[id].fields.clear();
        }
        self.complete_struct(id);
    }

    fn enumeration(&mut self, definition: &syntax::Enum, tokens: Tokens) -> Type {
        let tree = self.tree;
        self.require(tokens.first, Subject::Feature("an enum"), gate!("hlsl2017"));
        let name = definition
            .name
            .map_or(Name::empty(), |token| tree[token].name);
        let span = tree.span(definition.name.unwrap_or(tokens.first));
        let scalar = definition
            .base
            .and_then(|base| self.resolve_type(base).scalar())
            .unwrap_or(Scalar::I32);
        let scope = match self.declared_here(name) {
            Some(Symbol::Type(Type::Enum(announced, ..), _)) => announced,
            _ => self.new_scope(Some(name), span),
        };
        self.model[scope].extents.push(tree.span(tokens));
        let ty = Type::Enum(scope, scalar, name);
        definition
            .name
            .inspect(|&token| self.declare(token, Symbol::Type(ty, span)));
        let mut next = Value::Int(0);
        for &(token, written) in &definition.items {
            let mut item = Variable::new(
                tree[token].name,
                tree.span(token),
                ty,
                VariableKind::Constant,
            );
            item.qualifiers = Qualifiers::CONST;
            item.value = written.map_or(next, |value| {
                self.within(scope, |this| this.expression(value).value.converted(ty))
            });
            next = item
                .value
                .int()
                .map_or(Value::Constant, |value| Value::Int(value.wrapping_add(1)));
            let symbol = Symbol::Variable(item.add_to(self.model));
            self.model.symbols.insert((scope, tree[token].name), symbol);
            if definition.scoped {
                self.note_as(token, Referent::Symbol(symbol), true)
            } else {
                self.declare(token, symbol)
            }
        }
        ty
    }
}
