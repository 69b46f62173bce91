//! Definition, type definition and links.

use std::ops::Range;
use std::sync::Arc;

use super::meaning::{Meaning, Reader};
use super::{Location, View};
use crate::preprocess::{LexedFile, RawToken, included_path};
use crate::sema::{Referent, Symbol, Type};

fn included(
    view: View<'_>,
    reader: Reader<'_>,
    line: &[RawToken],
) -> Option<(Range<u32>, Arc<LexedFile>)> {
    let unit = reader.unit;
    let (first, last) = (
        line.get(1)
            .filter(|_| line[0].name.starts_with("include"))?,
        line.last()?,
    );
    let active = unit
        .notes()
        .flat_map(|notes| &notes.includes)
        .find(|(span, _)| span.file == unit.focus() && span.start == first.start);
    active
        .map(|(span, file)| {
            (
                span.start..span.end.min(last.end).max(first.end),
                unit.file(*file).clone(),
            )
        })
        .or_else(|| {
            let (path, angled, range) = included_path(reader.file, line)?;
            Some((
                range,
                view.project
                    .resolve_include(view.analysis, unit, path, angled)?,
            ))
        })
}

pub(super) fn include_at(
    view: View<'_>,
    reader: Reader<'_>,
    offset: u32,
) -> Option<(Range<u32>, Arc<LexedFile>)> {
    included(
        view,
        reader,
        reader.directive_at(reader.file.token_at(offset)?)?,
    )
    .filter(|(range, _)| (range.start..=range.end).contains(&offset))
}

pub fn links(view: View<'_>) -> Vec<(Range<u32>, Arc<LexedFile>)> {
    let of_reader = |reader: Reader<'_>| {
        reader
            .file
            .directives()
            .filter_map(|line| included(view, reader, line))
            .collect::<Vec<_>>()
    };
    let mut links: Vec<_> = view
        .analysis
        .units()
        .map(Reader::of)
        .flat_map(of_reader)
        .collect();
    links.sort_by_key(|(range, _)| range.start);
    links.dedup_by_key(|(range, _)| range.start);
    links
}

pub fn definition(view: View<'_>, offset: u32) -> Option<Location> {
    let reader = Reader::of(view.analysis.unit_at(offset)?);
    if let Some((_, file)) = include_at(view, reader, offset) {
        return Some(Location { file, range: 0..0 });
    }
    let index = reader.word_at(offset)?;
    let meaning = reader.meaning(index)?;
    // A function's body is its definition, and from there its prototype is the place to go.
    let body = match meaning {
        Meaning::Code(Referent::Symbol(Symbol::Function(id))) => reader.model[id]
            .definition
            .filter(|&body| body != reader.span(index)),
        _ => None,
    };
    Location::of(reader.unit, body.or(meaning.declaration(reader.model))?)
}

pub fn type_definition(view: View<'_>, offset: u32) -> Option<Location> {
    let reader = Reader::of(view.analysis.unit_at(offset)?);
    let Meaning::Code(Referent::Symbol(symbol)) = reader.meaning(reader.word_at(offset)?)? else {
        return None;
    };
    let ty = match symbol {
        Symbol::Variable(id) => reader.model[id].ty,
        Symbol::Function(id) => reader.model[id].result,
        Symbol::Type(ty, _) => ty,
        _ => Type::Unknown,
    };
    // For a buffer, the type of what it holds.
    let ty = ty
        .innermost()
        .as_object()
        .map_or(ty, |object| object.element)
        .innermost();
    Location::of(
        reader.unit,
        reader.model[reader.model.scope_of(Symbol::Type(ty, reader.span(0)))?].span,
    )
}
