//! What one chunk of a shader gave. It never changes, so snapshots share it.

use std::sync::{Arc, OnceLock};

use crate::dialect::Dialect;
use crate::preprocess::{self, Notes};
use crate::sema::{Occurrence, Output, Type, VariableId};
use crate::source::{FileId, Memo, Span};
use crate::syntax::{self, Tree};

#[derive(Debug)]
pub struct Chunk {
    pub notes: Notes,
    pub preprocessor_failures: Vec<(Span, preprocess::Failure)>,
    pub syntax_failures: Vec<(Span, syntax::Failure)>,
    pub tree: Arc<Tree>,
    /// As it is at the chunk's end.
    pub dialect: Dialect,
    pub checked: Output,
    /// For `rules`: those of its items and bodies.
    pub diagnostics: Memo,
    /// For `rules`: those that take `flow`, which only an analysis that is shown needs.
    pub hazards: Memo,
    /// For `reflect`.
    pub root_signatures: Memo,
    /// The file whose names an editor asks about, once it has been entered.
    pub(super) focus: Option<FileId>,
    pub(super) names: OnceLock<Names>,
    pub(super) used_variables: OnceLock<Vec<VariableId>>,
}

/// What an editor asks of the file in focus. It is read off the typed bodies when first needed.
#[derive(Debug, Default)]
pub(super) struct Names {
    pub occurrences: Vec<Occurrence>,
    /// Each `.`, with the type before it.
    pub receivers: Vec<(Span, Type)>,
}

impl Chunk {
    pub(super) fn used_variables(&self) -> &[VariableId] {
        self.used_variables.get_or_init(|| {
            let bodies = self.checked.bodies.iter();
            bodies.flat_map(|body| body.variables()).collect()
        })
    }

    pub(super) fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            self.focus
                .map(|focus| self.names_in(focus))
                .unwrap_or_default()
        })
    }

    fn names_in(&self, file: FileId) -> Names {
        let mut names = Names {
            occurrences: self.checked.names.clone(),
            receivers: Vec::new(),
        };
        for body in &self.checked.bodies {
            names.occurrences.extend(body.occurrences(file));
            for (dot, receiver) in body.receivers() {
                let span = body.origin.tree[dot].spelled();
                if span.file == file {
                    names.receivers.push((span, receiver.ty));
                }
            }
        }
        names
    }
}
