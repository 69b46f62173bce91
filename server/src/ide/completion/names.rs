//! The names that an expression or a declaration may start with, and those after `::`.

use super::{About, Item, Place, Rank};
use crate::ide::Sort;
use crate::ide::meaning::{Meaning, sort_of};
use crate::preprocess::Kind;
use crate::sema::{FunctionId, Heading, Referent, ScopeId, Symbol};
use crate::source::{Name, Span};
use crate::syntax::is_operator_name;

impl Place<'_> {
    pub fn names(&self) -> Vec<Item> {
        let mut items = self.locals();
        items.extend(self.outer_names());
        items.extend(self.macros());
        items.extend(self.builtins(""));
        items
    }

    fn locals(&self) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        for id in self.reader.locals_at(self.offset) {
            let local = &self.reader.model[id];
            let is_being_typed = local.span.end == self.offset;
            if self.fits(&local.name) && !local.name.is_empty() && !is_being_typed {
                items.push(self.symbol(local.name, Symbol::Variable(id)));
            }
        }
        items
    }

    /// Those of the structs and namespaces around the cursor, and the global ones.
    fn outer_names(&self) -> Vec<Item> {
        let model = self.reader.model;
        let mut items: Vec<Item> = Vec::new();
        for (name, symbol) in model.members_of(self.reader.scopes_at(self.offset)) {
            if self.fits(&name) && !is_operator_name(&name) && self.is_declared_by_now(symbol) {
                let rank = self.rank_by_file(model.span_of(symbol));
                items.push(self.symbol(name, symbol).ranked(rank));
            }
        }
        items
    }

    /// What is declared below is not in scope yet, except in a struct.
    fn is_declared_by_now(&self, symbol: Symbol) -> bool {
        let model = self.reader.model;
        let name: Span = model.span_of(symbol);
        if name.file != self.reader.unit.focus() {
            return true;
        }
        match sort_of(model, symbol) {
            Sort::Field | Sort::Method => name.end != self.offset,
            _ => name.end < self.offset,
        }
    }

    fn rank_by_file(&self, declaration: Span) -> Rank {
        if declaration.file == self.reader.unit.focus() {
            Rank::OwnFile
        } else {
            Rank::Header
        }
    }

    pub fn macros(&self) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        for (name, definition) in self.reader.unit.preprocessor().macros.iter() {
            if self.fits(name) {
                let rank = self.rank_by_file(definition.span);
                let meaning = Meaning::Macro(definition.clone(), definition.span.at_start());
                items.push(Item::new(name, Sort::Macro, rank, About::Meaning(meaning)));
            }
        }
        items
    }

    /// After `::`.
    pub fn qualified_names(&self) -> Vec<Item> {
        let Some(qualifier) = self.before(2).filter(|token| token.kind == Kind::Word) else {
            return self.names_in(ScopeId::GLOBAL);
        };
        // A shader's own headers may add to a builtin namespace.
        let mut items = match self.scope_named_at(self.index - 2) {
            Some(scope) => self.names_in(scope),
            None => Vec::new(),
        };
        let namespace = self.full_namespace(qualifier.name.as_str());
        items.extend(self.builtins(&format!("{namespace}::")));
        items
    }

    fn scope_named_at(&self, index: usize) -> Option<ScopeId> {
        let symbol = self.reader.meaning(index)?.symbol()?;
        self.reader.model.scope_of(symbol)
    }

    /// `dx::HitObject` for `HitObject`.
    fn full_namespace(&self, last_part: &'static str) -> &'static str {
        let builtin = self.reader.unit.dialect().spelling().builtin_namespaces;
        let ends_with_it = |full: &&str| full.rsplit("::").next() == Some(last_part);
        let full = builtin.iter().copied().find(ends_with_it);
        full.unwrap_or(last_part)
    }

    fn names_in(&self, scope: ScopeId) -> Vec<Item> {
        let members = self.reader.model.members_of([scope]);
        let mut items: Vec<Item> = members
            .map(|(name, symbol)| self.symbol(name, symbol))
            .collect();
        items.sort_by(|one, other| one.label.cmp(&other.label));
        items
    }

    pub fn symbol(&self, name: Name, symbol: Symbol) -> Item {
        let model = self.reader.model;
        let language = self.reader.unit.language();
        let about = About::from(Referent::Symbol(symbol));
        let item = Item::new(&name, sort_of(model, symbol), Rank::Local, about);
        match symbol {
            Symbol::Variable(id) => item.detailed(model[id].ty.spell(language)),
            Symbol::Function(id) => Item {
                call: self.lacks_brackets().then(|| self.may_take_arguments(id)),
                ..item.detailed(Heading::of_function(model, id, language).to_string())
            },
            _ => item,
        }
    }

    fn may_take_arguments(&self, function: FunctionId) -> bool {
        let model = self.reader.model;
        let mut overloads = model.overloads(function);
        overloads.any(|id| !model[id].parameters.is_empty())
    }
}
