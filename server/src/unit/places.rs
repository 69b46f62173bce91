//! What lies at a place in the file in focus. Features ask this for every use of a name, so it is indexed.

use std::sync::OnceLock;

use super::{Chunk, Unit};
use crate::preprocess::MacroUse;
use crate::sema::{FunctionId, Occurrence, ScopeId, Type};
use crate::source::{Intervals, Span};

/// Each item is the number of a chunk, and a position in one of its lists.
type ListIndex = OnceLock<Intervals<(u32, u32)>>;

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
    fn in_focus<T>(&self, items: impl Iterator<Item = (Span, T)>) -> Intervals<T> {
        items
            .filter(|(span, _)| span.file == self.focus())
            .collect()
    }

    /// The items of one of the chunks' lists that have just this span.
    fn listed_at<'a, T: 'a>(
        &'a self,
        index: &'a ListIndex,
        list: fn(&Chunk) -> &[T],
        span_of: fn(&T) -> Span,
        span: Span,
    ) -> impl Iterator<Item = &'a T> {
        let index = index.get_or_init(|| {
            self.in_focus(self.chunks().zip(0..).flat_map(|(chunk, number)| {
                list(chunk)
                    .iter()
                    .zip(0..)
                    .map(move |(item, position)| (span_of(item), (number, position)))
            }))
        });
        let found = index
            .touching(span.start)
            .filter(move |(other, _)| *other == span);
        found.map(move |(_, (number, position))| {
            &list(&self.checked.chunks[number as usize])[position as usize]
        })
    }

    pub fn occurrences_at(&self, span: Span) -> impl Iterator<Item = &Occurrence> {
        self.listed_at(
            &self.places.occurrences,
            |chunk| &chunk.findings.occurrences,
            |found| found.span,
            span,
        )
        .filter(|occurrence| !occurrence.synthetic)
    }

    pub fn macro_use_at(&self, name: Span) -> Option<&MacroUse> {
        self.listed_at(
            &self.places.macros,
            |chunk| &chunk.notes.macros,
            |used| used.name,
            name,
        )
        .next()
    }

    /// The type of what stands before this `.`, if it was checked and is known.
    pub fn receiver_at(&self, dot: Span) -> Option<Type> {
        self.listed_at(
            &self.places.receivers,
            |chunk| &chunk.findings.receivers,
            |found| found.0,
            dot,
        )
        .map(|&(_, ty)| ty)
        .find(|&ty| ty != Type::Unknown)
    }

    /// The innermost function whose text holds the offset.
    pub fn function_around(&self, offset: u32) -> Option<FunctionId> {
        let model = self.model();
        let all = || self.in_focus(model.function_ids().map(|id| (model[id].declaration, id)));
        let around = self.places.functions.get_or_init(all).touching(offset);
        around
            .min_by_key(|&(span, id)| (span.range().len(), id))
            .map(|(_, id)| id)
    }

    pub fn scopes_around(&self, offset: u32) -> impl Iterator<Item = ScopeId> {
        let scopes = self.model().scopes.iter().zip((0..).map(ScopeId));
        let extents =
            scopes.flat_map(|(scope, id)| scope.extents.iter().map(move |&extent| (extent, id)));
        self.places
            .scopes
            .get_or_init(|| self.in_focus(extents))
            .touching(offset)
            .map(|(_, id)| id)
    }

    /// The branches that are not compiled.
    pub fn inactive(&self) -> &Intervals<()> {
        self.places.inactive.get_or_init(|| {
            // A guarded header is skipped whole when it is included again.
            let is_read_again = self.preprocessor().files[self.focus().index()].entries > 1;
            let names = self.occurrences().map(|occurrence| occurrence.site);
            let macros = self
                .notes()
                .flat_map(|notes| &notes.macros)
                .map(|used| used.name);
            let mut compiled: Vec<Span> =
                names.chain(macros).take_while(|_| is_read_again).collect();
            compiled.sort_unstable();
            let is_compiled = |span: &Span| {
                compiled
                    .get(compiled.partition_point(|used| *used < span.at_start()))
                    .is_some_and(|&used| span.contains(used))
            };
            let skipped = self.notes().flat_map(|notes| &notes.inactive);
            skipped
                .filter(|span| !is_compiled(span))
                .map(|&span| (span, ()))
                .collect()
        })
    }

    pub fn is_inactive(&self, offset: u32) -> bool {
        self.inactive().touching(offset).next().is_some()
    }
}
