//! The names that decide how later text parses: `(a) - b` is a cast only if `a` is a type.

use rustc_hash::FxHashMap;

use super::{Parser, TokenId, Tree};
use crate::preprocess::{Kind, Token};
use crate::source::{Name, SharedMap};
use crate::tables::numeric;
use crate::tables::objects::{self, Element, Traits};
use crate::tables::words::{self, Grammar};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NameKind {
    Type,
    TypeTemplate,
    FunctionTemplate,
    /// A variable that hides a type.
    Value,
}

/// The types and templates that earlier chunks have declared outside functions.
#[derive(Clone, Debug, Default)]
pub struct KnownNames(SharedMap<Name, NameKind>);

impl KnownNames {
    /// Whether its tokens would parse as they did.
    pub fn would_give(&self, tree: &Tree) -> bool {
        self.among(&tree.tokens).eq(tree.known.iter().copied())
    }

    /// What the words are that are known, each time that one comes.
    pub(super) fn among(&self, tokens: &[Token]) -> impl Iterator<Item = (u32, NameKind)> {
        let words = (0..)
            .zip(tokens)
            .filter(|(_, token)| token.kind == Kind::Word);
        words.filter_map(|(position, word)| Some((position, *self.0.get(&word.name)?)))
    }

    /// In place of parsing it again.
    pub fn learn_from(&mut self, tree: &Tree) {
        for &(name, kind) in &tree.declared {
            self.0.insert(name, kind);
        }
    }
}

/// The names inside a function or template.
#[derive(Default)]
pub(super) struct LocalNames {
    /// Each name in the order of the text, with the meaning that it hides.
    declared: Vec<(Name, Option<NameKind>)>,
    visible: FxHashMap<Name, NameKind>,
}

impl LocalNames {
    pub fn declare(&mut self, name: Name, kind: NameKind) {
        let hidden = self.visible.insert(name, kind);
        self.declared.push((name, hidden));
    }

    pub fn mark(&self) -> usize {
        self.declared.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        for (name, hidden) in self.declared.drain(mark..).rev() {
            match hidden {
                Some(kind) => self.visible.insert(name, kind),
                None => self.visible.remove(&name),
            };
        }
    }
}

impl Parser<'_> {
    pub(super) fn declare(&mut self, name: TokenId, kind: NameKind) {
        let name = self.tree[name].name;
        if kind == NameKind::Value && self.user_name(name).is_none() {
            return;
        }
        if self.in_function {
            self.local_names.declare(name, kind);
        } else if kind != NameKind::Value {
            self.declare_globally(name, kind);
        }
    }

    pub(super) fn declare_globally(&mut self, name: Name, kind: NameKind) {
        self.known.0.insert(name, kind);
        self.tree.declared.push((name, kind));
    }

    pub(super) fn user_name(&self, name: Name) -> Option<NameKind> {
        let local = self.local_names.visible.get(&name);
        local.or_else(|| self.known.0.get(&name)).copied()
    }

    pub(super) fn name_kind(&self, name: Name) -> Option<NameKind> {
        if numeric::named(self.language, name).is_some() {
            return Some(NameKind::Type);
        }
        self.user_name(name).or_else(|| self.builtin_name(name))
    }

    fn builtin_name(&self, name: Name) -> Option<NameKind> {
        let Some(object) = objects::named(self.language, name) else {
            let word = words::table(self.language).get(name)?;
            return word
                .parses_as(Grammar::Template)
                .then_some(NameKind::TypeTemplate);
        };
        let has_element = matches!(object.element, Element::Optional | Element::Required);
        if has_element || object.is(Traits::Arithmetic | Traits::Parameterized) {
            Some(NameKind::TypeTemplate)
        } else {
            Some(NameKind::Type)
        }
    }

    pub(super) fn is_type(&self, index: usize) -> bool {
        let token = self.token(index);
        token.kind == Kind::Word
            && matches!(
                self.name_kind(token.name),
                Some(NameKind::Type | NameKind::TypeTemplate)
            )
    }
}
