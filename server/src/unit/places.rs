//! What lies at a place in the file in focus. Features ask this for every use of a name, so it is indexed.

use std::sync::OnceLock;

use super::{Chunk, Unit};
use crate::preprocess::MacroUse;
use crate::sema::{FunctionId, Occurrence, ScopeId, Type};
use crate::source::{Intervals, Span};

/// An entry of one of a chunk's lists.
#[derive(Clone, Copy, Debug)]
struct Entry {
    chunk: u32,
    position: u32,
}

type ListIndex = OnceLock<Intervals<Entry>>;

/// Each is built when first needed.
#[derive(Debug, Default)]
pub(super) struct Places {
    occurrences: ListIndex,
    macros: ListIndex,
    receivers: ListIndex,
    functions: OnceLock<Intervals<FunctionId>>,
    scopes: OnceLock<Intervals<ScopeId>>,
    inactive: OnceLock<Intervals<()>>,
}

impl Unit {
    fn in_focus<T>(&self, items: impl IntoIterator<Item = (Span, T)>) -> Intervals<T> {
        let focus = self.focus();
        items
            .into_iter()
            .filter(|(span, _)| span.file == focus)
            .collect()
    }

    fn index_list<T>(&self, list: fn(&Chunk) -> &[T], span_of: fn(&T) -> Span) -> Intervals<Entry> {
        let mut entries = Vec::new();
        for (items, chunk) in self.chunks().map(list).zip(0..) {
            for (item, position) in items.iter().zip(0..) {
                entries.push((span_of(item), Entry { chunk, position }));
            }
        }
        self.in_focus(entries)
    }

    /// The items of one of the chunks' lists that have just this span.
    fn listed_at<'a, T: 'a>(
        &'a self,
        index: &'a ListIndex,
        list: fn(&Chunk) -> &[T],
        span_of: fn(&T) -> Span,
        span: Span,
    ) -> impl Iterator<Item = &'a T> {
        let index = index.get_or_init(|| self.index_list(list, span_of));
        let found = index
            .touching(span.start)
            .filter(move |(other, _)| *other == span);
        found.map(move |(_, entry)| {
            &list(&self.checked.chunks[entry.chunk as usize])[entry.position as usize]
        })
    }

    pub fn occurrences_at(&self, span: Span) -> impl Iterator<Item = &Occurrence> {
        let index = &self.places.occurrences;
        let all = self.listed_at(
            index,
            |chunk| &chunk.names().occurrences,
            |found| found.span,
            span,
        );
        all.filter(|occurrence| !occurrence.synthetic)
    }

    pub fn macro_use_at(&self, name: Span) -> Option<&MacroUse> {
        let index = &self.places.macros;
        self.listed_at(index, |chunk| &chunk.notes.macros, |used| used.name, name)
            .next()
    }

    /// The type of what stands before this `.`, if it was checked and is known.
    pub fn receiver_at(&self, dot: Span) -> Option<Type> {
        let index = &self.places.receivers;
        let all = self.listed_at(
            index,
            |chunk| &chunk.names().receivers,
            |found| found.0,
            dot,
        );
        all.map(|&(_, ty)| ty).find(|&ty| ty != Type::Unknown)
    }

    /// The innermost function whose text holds the offset.
    pub fn function_around(&self, offset: u32) -> Option<FunctionId> {
        let model = self.model();
        let index = || self.in_focus(model.function_ids().map(|id| (model[id].declaration, id)));
        let around = self.places.functions.get_or_init(index).touching(offset);
        let (_, innermost) = around.min_by_key(|&(span, id)| (span.range().len(), id))?;
        Some(innermost)
    }

    pub fn scopes_around(&self, offset: u32) -> impl Iterator<Item = ScopeId> {
        let index = || {
            let scopes = self.model().scopes.iter().zip((0..).map(ScopeId));
            self.in_focus(
                scopes
                    .flat_map(|(scope, id)| scope.extents.iter().map(move |&extent| (extent, id))),
            )
        };
        self.places
            .scopes
            .get_or_init(index)
            .touching(offset)
            .map(|(_, id)| id)
    }

    /// The branches that are not compiled.
    pub fn inactive(&self) -> &Intervals<()> {
        self.places.inactive.get_or_init(|| {
            let compiled = self.names_if_read_again();
            let is_compiled = |span: &Span| {
                let next = compiled.partition_point(|used| *used < span.at_start());
                compiled.get(next).is_some_and(|&used| span.contains(used))
            };
            let skipped = self.notes().flat_map(|notes| &notes.inactive);
            skipped
                .filter(|span| !is_compiled(span))
                .map(|&span| (span, ()))
                .collect()
        })
    }

    /// A guarded header is skipped whole when it is included again. These names, in order, show that it was not before.
    fn names_if_read_again(&self) -> Vec<Span> {
        if self.preprocessor().files[self.focus().index()].entries <= 1 {
            return Vec::new();
        }
        let names = self.occurrences().map(|occurrence| occurrence.site);
        let macros = self
            .notes()
            .flat_map(|notes| &notes.macros)
            .map(|used| used.name);
        let mut all: Vec<Span> = names.chain(macros).collect();
        all.sort_unstable();
        all
    }

    pub fn is_inactive(&self, offset: u32) -> bool {
        self.inactive().touching(offset).next().is_some()
    }
}
