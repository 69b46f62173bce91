//! Definition, type definition and links.

use std::ops::Range;
use std::sync::Arc;

use super::meaning::Reader;
use super::partners::{self, Extent};
use super::{Location, View, shader_lab};
use crate::preprocess::{LexedFile, RawToken, included_path, is_include};
use crate::sema::{Symbol, Type};

/// The path in an `#include`, and the file that it names.
pub type Link = (Range<u32>, Arc<LexedFile>);

pub fn definition(view: View<'_>, offset: u32) -> Option<Location> {
    if let Some(other_end) = shader_lab::definition(view, offset) {
        return Some(other_end);
    }
    let reader = Reader::at(view, offset)?;
    if let Some((_, file)) = include_at(view, reader, offset) {
        return Some(Location { file, range: 0..0 });
    }
    let index = reader.word_at(offset)?;
    let meaning = reader.meaning(index)?;
    // A function's body is its definition, and from there its prototype is the place to go.
    if let Some(Symbol::Function(id)) = meaning.symbol()
        && let Some(definition) = reader.model[id].definition
        && definition != reader.span(index)
    {
        return Location::of(reader.unit, definition);
    }
    let declaration = meaning.declaration(reader.model)?;
    // From a varying's own declaration, the place to go is its other end.
    if declaration == reader.span(index)
        && let Some(partner) = partners::partners_at(view, offset, Extent::NextStage).first()
    {
        return Some(partners::location_of(partner));
    }
    Location::of(reader.unit, declaration)
}

pub fn type_definition(view: View<'_>, offset: u32) -> Option<Location> {
    let reader = Reader::at(view, offset)?;
    let model = reader.model;
    let ty: Type = match reader.symbol_at(offset)? {
        Symbol::Variable(id) => model[id].ty,
        Symbol::Function(id) => model[id].result,
        Symbol::Type(ty, _) => ty,
        Symbol::Namespace(_) | Symbol::Template(_) => return None,
    };
    let scope = model.scope_of_type(contents(ty))?;
    Location::of(reader.unit, model[scope].span)
}

/// What an array or a buffer holds, and any other type itself.
fn contents(ty: Type) -> Type {
    match ty.innermost().as_object() {
        Some(object) => object.element.innermost(),
        None => ty.innermost(),
    }
}

pub fn links(view: View<'_>) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    for reader in view.analysis.units().map(Reader::of) {
        let directives = reader.file.directives();
        links.extend(directives.filter_map(|line| link_in(view, reader, line)));
    }
    links.sort_by_key(|(range, _)| range.start);
    links.dedup_by_key(|(range, _)| range.start);
    links
}

pub(super) fn include_at(view: View<'_>, reader: Reader<'_>, offset: u32) -> Option<Link> {
    let line = reader.directive_at(reader.file.token_at(offset)?)?;
    let (range, file) = link_in(view, reader, line)?;
    let touches_path = range.start <= offset && offset <= range.end;
    touches_path.then_some((range, file))
}

fn link_in(view: View<'_>, reader: Reader<'_>, line: &[RawToken]) -> Option<Link> {
    if !is_include(&line.first()?.name) {
        return None;
    }
    if let Some(link) = followed_link(reader, &line[1..]) {
        return Some(link);
    }
    let (path, angled, range) = included_path(reader.file, line)?;
    let project = view.project;
    let file = project.resolve_include(view.analysis, reader.unit, path, angled)?;
    Some((range, file))
}

/// Where the preprocessor went from this path, which may be a macro. It follows only active ones.
fn followed_link(reader: Reader<'_>, path: &[RawToken]) -> Option<Link> {
    let unit = reader.unit;
    let first = path.first()?;
    let last = path.last()?;
    let mut includes = unit.notes().flat_map(|notes| &notes.includes);
    let (span, file) =
        includes.find(|(span, _)| span.file == unit.focus() && span.start == first.start)?;
    let end = span.end.min(last.end).max(first.end);
    Some((span.start..end, unit.file(*file).clone()))
}
