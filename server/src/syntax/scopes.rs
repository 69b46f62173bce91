//! The names inside a function or template that decide how later text parses.

use rustc_hash::FxHashMap;

use super::NameKind;
use crate::source::Name;

#[derive(Default)]
pub(super) struct LocalNames {
    /// Each name in the order of the text, with the meaning that it hides.
    declared: Vec<(Name, Option<NameKind>)>,
    visible: FxHashMap<Name, NameKind>,
}

impl LocalNames {
    pub fn get(&self, name: Name) -> Option<NameKind> {
        self.visible.get(&name).copied()
    }

    pub fn declare(&mut self, name: Name, kind: NameKind) {
        self.declared.push((name, self.visible.insert(name, kind)));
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
