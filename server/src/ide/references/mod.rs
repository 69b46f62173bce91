//! Every place that names a declaration, in one file or in the workspace.

mod in_file;
mod index;
mod sought;
mod twins;
mod workspace;

use std::path::Path;

pub use index::UseIndex;
pub(super) use sought::Sought;
pub(super) use workspace::search;
use workspace::search_own_file;

use super::calls::CallItem;
use super::meaning::Reader;
use super::partners::{self, Extent};
use super::{Location, View, shader_lab};
use crate::preprocess::LexedFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// The compiler's view says so.
    Sure,
    /// A macro's name, where that macro is not defined.
    Likely,
    /// The same spelling, in text where nothing says what it means.
    Unknown,
}

pub struct Reference {
    pub location: Location,
    pub certainty: Certainty,
    pub declares: bool,
    pub writes: bool,
    /// A macro pastes the name together here, or the same text also means something else.
    pub is_entangled: bool,
    pub(super) caller: Option<CallItem>,
}

impl Reference {
    pub(super) fn is_known(&self) -> bool {
        self.certainty != Certainty::Unknown
    }

    pub(super) fn is_in(&self, file: &LexedFile) -> bool {
        self.location.file.real_path() == file.real_path()
    }

    /// By place, and the surest first.
    fn order(&self) -> (&Path, u32, Certainty) {
        let Location { file, range } = &self.location;
        (file.real_path(), range.start, self.certainty)
    }
}

/// In the file itself.
pub fn highlights(view: View<'_>, offset: u32) -> Option<Vec<Reference>> {
    let reader = Reader::at(view, offset)?;
    let sought = Sought::at(reader, reader.word_at(offset)?)?;
    let mut all = search_own_file(view, &sought);
    all.retain(|reference| reference.is_known() && reference.is_in(reader.file));
    merge(&mut all);
    Some(all)
}

/// Those of a varying take in its other ends.
pub fn references(view: View<'_>, offset: u32) -> Option<Vec<Reference>> {
    if let Some(places) = shader_lab::references(view, offset) {
        let plain = |location| Reference {
            location,
            certainty: Certainty::Sure,
            declares: false,
            writes: false,
            is_entangled: false,
            caller: None,
        };
        return Some(places.into_iter().map(plain).collect());
    }
    let mut all = of_one_declaration(view, offset)?;
    for partner in partners::partners_at(view, offset, Extent::AllEnds) {
        all.extend(
            partners::visit(view, &partner, of_one_declaration)
                .flatten()
                .unwrap_or_default(),
        );
    }
    merge(&mut all);
    Some(all)
}

fn of_one_declaration(view: View<'_>, offset: u32) -> Option<Vec<Reference>> {
    let reader = Reader::at(view, offset)?;
    let sought = Sought::at(reader, reader.word_at(offset)?)?;
    let mut all = search(view, reader, &sought, None);
    all.retain(Reference::is_known);
    Some(all)
}

/// Sorts them, and keeps the surest of those that several programs found at one place.
fn merge(all: &mut Vec<Reference>) {
    all.sort_by(|one, other| one.order().cmp(&other.order()));
    all.dedup_by(|later, kept| {
        let is_repeated = later.location.is_at(&kept.location);
        if is_repeated {
            kept.is_entangled |= later.is_entangled;
        }
        is_repeated
    });
}
