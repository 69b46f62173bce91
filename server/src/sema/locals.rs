//! The names of a function's open blocks.

use rustc_hash::FxHashMap;

use super::Symbol;
use crate::source::Name;
use crate::syntax::TokenId;

#[derive(Default)]
pub(super) struct Locals {
    entries: Vec<Entry>,
    visible: FxHashMap<Name, usize>,
    /// Where each open block's entries start.
    blocks: Vec<usize>,
    /// The names that a branch declared as all of its body, each with the token before it until that is blamed.
    stranded: FxHashMap<Name, Option<TokenId>>,
}

struct Entry {
    name: Name,
    symbol: Symbol,
    /// The entry that it hides.
    hidden: Option<usize>,
}

/// The open blocks, while declarations go past them.
pub(super) struct Suspended(Vec<usize>);

impl Locals {
    pub fn is_open(&self) -> bool {
        !self.blocks.is_empty()
    }

    pub fn reserve(&mut self, count: usize) {
        self.entries.reserve(count);
        self.visible.reserve(count);
    }

    pub fn open(&mut self) {
        self.blocks.push(self.entries.len());
    }

    /// Hands `closed` what the block declared.
    pub fn close(&mut self, mut closed: impl FnMut(Symbol)) {
        let start = self.blocks.pop().unwrap_or(0);
        for entry in self.entries.drain(start..).rev() {
            match entry.hidden {
                Some(index) => self.visible.insert(entry.name, index),
                None => self.visible.remove(&entry.name),
            };
            closed(entry.symbol);
        }
        if self.blocks.is_empty() {
            self.stranded.clear();
        }
    }

    /// Keeps the locals visible, but sends declarations to the enclosing scope until `resume`.
    pub fn suspend(&mut self) -> Suspended {
        Suspended(std::mem::take(&mut self.blocks))
    }

    pub fn resume(&mut self, suspended: Suspended) {
        self.blocks = suspended.0;
    }

    pub fn strand(&mut self, name: Name, header_end: TokenId) {
        self.stranded.insert(name, Some(header_end));
    }

    /// `None` if the name is not stranded. The token is given once.
    pub fn take_blame(&mut self, name: Name) -> Option<Option<TokenId>> {
        self.stranded.get_mut(&name).map(Option::take)
    }

    pub fn get(&self, name: Name) -> Option<Symbol> {
        let index = *self.visible.get(&name)?;
        Some(self.entries[index].symbol)
    }

    pub fn in_this_block(&self, name: Name) -> Option<Symbol> {
        let index = *self.visible.get(&name)?;
        (index >= *self.blocks.last()?).then(|| self.entries[index].symbol)
    }

    pub fn insert(&mut self, name: Name, symbol: Symbol) {
        let hidden = self.visible.insert(name, self.entries.len());
        self.entries.push(Entry {
            name,
            symbol,
            hidden,
        });
    }

    /// The innermost first.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.entries.iter().rev().map(|entry| entry.name)
    }
}
