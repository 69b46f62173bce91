//! What lies at a place in the file in focus. Features ask this for every use of a name, so it is indexed.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Chunk, Unit};
use crate::preprocess::MacroUse;
use crate::sema::{FunctionId, Occurrence, ScopeId, Type};
use crate::source::{FileId, Intervals, Span};

/// Each index is built when first needed.
#[derive(Debug, Default)]
pub(super) struct Places {
    occurrences: OnceLock<Intervals<Entry>>,
    macros: OnceLock<Intervals<Entry>>,
    receivers: OnceLock<Intervals<Type>>,
    functions: OnceLock<Intervals<FunctionId>>,
    scopes: OnceLock<Intervals<ScopeId>>,
    inactive: OnceLock<Intervals<()>>,
}

/// Where an item stands in one of the chunks' lists.
#[derive(Clone, Copy, Debug)]
struct Entry {
    chunk: u32,
    position: u32,
}

/// One of the lists that each chunk has.
struct List<T> {
    of: fn(&Chunk) -> &[T],
    span: fn(&T) -> Span,
}

const OCCURRENCES: List<Occurrence> = List {
    of: |chunk| &chunk.names().occurrences,
    span: |occurrence| occurrence.span,
};

const MACRO_USES: List<MacroUse> = List {
    of: |chunk| &chunk.notes.macros,
    span: |used| used.name,
};

/// What the index holds for just this span.
fn exactly_at<T: Copy>(index: &Intervals<T>, span: Span) -> impl Iterator<Item = T> {
    let touching = index.touching(span.start);
    touching.filter_map(move |(other, value)| (other == span).then_some(value))
}

impl Unit {
    /// The names that are spelled there, and not pasted together.
    pub fn occurrences_at(&self, span: Span) -> impl Iterator<Item = &Occurrence> {
        let all = self.listed_at(&self.places.occurrences, &OCCURRENCES, span);
        all.filter(|occurrence| !occurrence.synthetic)
    }

    pub fn macro_use_at(&self, name: Span) -> Option<&MacroUse> {
        let mut all = self.listed_at(&self.places.macros, &MACRO_USES, name);
        all.next()
    }

    /// The type of what stands before this `.`, if it was checked and is known.
    pub fn receiver_at(&self, dot: Span) -> Option<Type> {
        let index = self.places.receivers.get_or_init(|| {
            let receivers = self.chunks().flat_map(|chunk| &chunk.names().receivers);
            self.index_in_focus(receivers.copied())
        });
        exactly_at(index, dot).find(|&ty| ty != Type::Unknown)
    }

    /// The innermost function whose text holds the offset.
    pub fn function_around(&self, offset: u32) -> Option<FunctionId> {
        let index = self.places.functions.get_or_init(|| {
            let model = self.model();
            self.index_in_focus(model.function_ids().map(|id| (model[id].declaration, id)))
        });
        let around = index.touching(offset);
        let (_, innermost) =
            around.min_by_key(|&(span, id)| (span.range().len(), id.rank(self.model())))?;
        Some(innermost)
    }

    pub fn scopes_around(&self, offset: u32) -> impl Iterator<Item = ScopeId> {
        let index = self.places.scopes.get_or_init(|| self.index_scopes());
        index.touching(offset).map(|(_, id)| id)
    }

    pub fn is_inactive(&self, offset: u32) -> bool {
        self.inactive().touching(offset).next().is_some()
    }

    /// For each file, where the arms start that were active.
    pub fn active_arms(&self) -> FxHashMap<FileId, FxHashSet<u32>> {
        let mut by_file: FxHashMap<FileId, FxHashSet<u32>> = FxHashMap::default();
        for directive in self.notes().flat_map(|notes| &notes.arms) {
            by_file
                .entry(directive.file)
                .or_default()
                .insert(directive.start);
        }
        by_file
    }

    /// Where the arms start that it compiles in the file in focus.
    pub fn active_arms_in_focus(&self) -> FxHashSet<u32> {
        let directives = self.notes().flat_map(|notes| &notes.arms);
        directives
            .filter(|directive| directive.file == self.focus())
            .map(|directive| directive.start)
            .collect()
    }

    /// The branches that are not compiled.
    pub fn inactive(&self) -> &Intervals<()> {
        self.places.inactive.get_or_init(|| self.index_inactive())
    }

    fn listed_at<'a, T>(
        &'a self,
        index: &'a OnceLock<Intervals<Entry>>,
        list: &'a List<T>,
        span: Span,
    ) -> impl Iterator<Item = &'a T> {
        let index = index.get_or_init(|| self.index_list(list));
        exactly_at(index, span).map(|entry| {
            let items: &[T] = (list.of)(&self.checked.chunks[entry.chunk as usize]);
            &items[entry.position as usize]
        })
    }

    fn index_in_focus<T>(&self, items: impl IntoIterator<Item = (Span, T)>) -> Intervals<T> {
        let focus = self.focus();
        let items = items.into_iter();
        items.filter(|(span, _)| span.file == focus).collect()
    }

    fn index_list<T>(&self, list: &List<T>) -> Intervals<Entry> {
        let mut entries: Vec<(Span, Entry)> = Vec::new();
        for (items, chunk) in self.chunks().map(list.of).zip(0..) {
            for (item, position) in items.iter().zip(0..) {
                entries.push(((list.span)(item), Entry { chunk, position }));
            }
        }
        self.index_in_focus(entries)
    }

    fn index_scopes(&self) -> Intervals<ScopeId> {
        let mut extents: Vec<(Span, ScopeId)> = Vec::new();
        for (id, scope) in self.model().scopes.with_ids() {
            let id = ScopeId(id);
            extents.extend(scope.extents.iter().map(|&extent| (extent, id)));
        }
        self.index_in_focus(extents)
    }

    fn index_inactive(&self) -> Intervals<()> {
        let compiled: Vec<Span> = self.names_if_read_again();
        let was_compiled = |branch: Span| {
            let next = compiled.partition_point(|name| *name < branch.at_start());
            compiled
                .get(next)
                .is_some_and(|&name| branch.contains(name))
        };
        let skipped = self.notes().flat_map(|notes| &notes.inactive);
        skipped
            .filter(|&&branch| branch.file == self.focus() && !was_compiled(branch))
            .map(|&branch| (branch, ()))
            .collect()
    }

    /// A guarded header is skipped whole when it is included again. These names, in order, show that it was not before.
    fn names_if_read_again(&self) -> Vec<Span> {
        if self.preprocessor().files[self.focus()].entries <= 1 {
            return Vec::new();
        }
        let mut names: Vec<Span> = self.occurrences().map(|name| name.site).collect();
        for notes in self.notes() {
            names.extend(notes.macros.iter().map(|used| used.name));
        }
        names.sort_unstable();
        names
    }
}
