//! From a varying to its other ends, in the stages before and after.

use rustc_hash::FxHashSet;

use super::meaning::Reader;
use super::{Location, View};
use crate::project::{Choices, Linker, Mode, Partner};
use crate::sema::{Symbol, VariableKind};
use crate::source::Name;
use crate::tables::modes::Modes;

/// How far a search follows a varying.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    NextStage,
    AllEnds,
    /// Where stages are joined by location or semantic, an end with another name keeps it.
    Namesakes,
}

/// For the variable that the word at a cursor names. They lie elsewhere than its own declaration.
pub(super) fn partners_at(view: View<'_>, offset: u32, extent: Extent) -> Vec<Partner> {
    let Some((name, own)) = varying_at(view, offset) else {
        return Vec::new();
    };
    view.project.wait_for_index(view.is_cancelled);
    let linker = Linker::new(view.project, view.is_cancelled);
    let ends = linker.ends_at(
        &linker.adopt(view.analysis),
        &own.file.path,
        own.range.start,
    );
    let mut found = match extent {
        Extent::NextStage => ends.iter().flat_map(|end| linker.other_ends(end)).collect(),
        _ => linker.joined_ends(ends, |other| {
            extent == Extent::AllEnds || other.name == name
        }),
    };
    let mut seen = FxHashSet::from_iter([(own.file.path.clone(), own.range.start)]);
    found.retain(|other| seen.insert((other.face.file(other.span).path.clone(), other.span.start)));
    found
}

/// Its name and its declaration, if it may be a varying.
fn varying_at(view: View<'_>, offset: u32) -> Option<(Name, Location)> {
    let reader = Reader::at(view, offset)?;
    let Symbol::Variable(id) = reader.symbol_at(offset)? else {
        return None;
    };
    let variable = &reader.model[id];
    let is_in_block = match variable.kind {
        VariableKind::Field(record) => !reader.model[record].qualifiers.is_empty(),
        _ => false,
    };
    let may_be_varying = is_in_block
        || variable.mode.intersects(Modes::INPUT | Modes::OUTPUT)
        || variable.details().semantic.is_some();
    Some((
        variable.name,
        Location::of(reader.unit, variable.span).filter(|_| may_be_varying)?,
    ))
}

pub(super) fn location_of(partner: &Partner) -> Location {
    Location::in_file(
        partner.face.file(partner.span),
        partner.span.start..partner.span.end,
    )
}

/// Does at the partner's declaration what a cursor there would.
pub(super) fn visit<T>(
    view: View<'_>,
    partner: &Partner,
    work: impl FnOnce(View<'_>, u32) -> T,
) -> Option<T> {
    let shader = partner.face.path();
    let file = view
        .project
        .files
        .read(&partner.face.file(partner.span).path)
        .ok()?;
    let choices = Choices {
        context: (file.path != shader).then(|| shader.into()),
        ..Choices::default()
    };
    let analysis = &view.project.analyze(file, &choices, Mode::Query);
    Some(work(View { analysis, ..view }, partner.span.start))
}
