//! Editor features, one a module, in plain types. Offsets are bytes in the analysed file.

pub mod actions;
pub mod branches;
pub mod calls;
pub mod completion;
mod describe;
pub mod doc;
pub mod editor_view;
pub mod explain;
pub mod format;
pub mod hints;
pub mod host_struct;
pub mod hover;
mod knowledge;
#[cfg(test)]
mod manual;
mod meaning;
pub mod navigate;
mod partners;
pub mod references;
pub mod rename;
pub mod report;
mod root_signature;
pub mod semantic_tokens;
mod shader_lab;
pub mod signature;
pub mod status;
pub mod symbols;
#[cfg(test)]
mod tests;
mod uniformity;
mod unincluded;

use std::ops::Range;
use std::sync::Arc;

use crate::preprocess::LexedFile;
use crate::project::{Analysis, Project};
use crate::source::Span;
use crate::unit::Unit;

const LONGEST_SWIZZLE: usize = 4;

/// One file as it is at one moment.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub project: &'a Project,
    pub analysis: &'a Analysis,
    pub uses: &'a references::UseIndex,
    /// Asked between the files of a search through the workspace.
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> View<'a> {
    /// The program that compiles the offset. In a dimmed arm, that is one in another configuration.
    fn unit_at(self, offset: u32) -> Option<&'a Unit> {
        self.project
            .unit_lighting(self.analysis, offset, self.is_cancelled)
    }
}

#[derive(Clone, Debug)]
pub struct Location {
    pub file: Arc<LexedFile>,
    pub range: Range<u32>,
}

impl Location {
    /// `None` for a builtin.
    fn of(unit: &Unit, span: Span) -> Option<Location> {
        if unit.file(span.file).is_built_in() {
            return None;
        }
        Some(Location::in_file(
            unit.file(span.file),
            span.start..span.end,
        ))
    }

    fn in_file(file: &Arc<LexedFile>, range: Range<u32>) -> Location {
        let file = file.clone();
        Location { file, range }
    }

    fn is_at(&self, other: &Location) -> bool {
        self.range.start == other.range.start && self.file.real_path() == other.file.real_path()
    }
}

/// What sort of thing a name is, for icons and colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Namespace,
    Type,
    Struct,
    Enum,
    EnumMember,
    Parameter,
    Variable,
    Constant,
    Field,
    Function,
    Method,
    Macro,
    Keyword,
    Modifier,
    Attribute,
    Comment,
    String,
    Number,
    Operator,
    File,
    Folder,
}
