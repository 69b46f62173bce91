//! One way in which a chunk of a header was typed, and whether it holds in another shader.

use std::sync::Arc;

use super::Unit;
use super::chunk::Typed;
use crate::preprocess::{FileSet, LexedFile, Preprocessor, Token, TokenChunk};
use crate::source::FileId;

pub(super) struct Form {
    pub typed: Arc<Typed>,
    /// The file whose names are noted in it.
    pub named_file: Option<FileId>,
    pub files: FileSet,
    /// Since the last sweep.
    pub was_used: bool,
}

/// The files that the tokens are from.
pub(super) fn files_of(tokens: &[Token], state: &Preprocessor) -> FileSet {
    let ids_of = |token: &Token| [token.span.file, token.spelled().file];
    let mut ids: Vec<FileId> = Vec::new();
    for id in tokens.iter().flat_map(ids_of) {
        if !ids.contains(&id) {
            ids.push(id);
        }
    }
    let with_file = |id: FileId| (id, state.files[id].file.clone());
    ids.into_iter().map(with_file).collect()
}

impl Form {
    /// Whether the unit has just read its tokens.
    pub fn has_text_of(&self, unit: &Unit, read: &TokenChunk) -> bool {
        let state = unit.preprocessor();
        // Each shader has a prologue of its own.
        let is_same_file = |(id, own): (FileId, Arc<LexedFile>)| {
            state.files.get(id).is_some_and(|theirs| {
                Arc::ptr_eq(&own, &theirs.file)
                    || id == FileId::GENERATED && own.text == theirs.file.text
            })
        };
        self.typed.tree.is_made_of(read)
            && self.typed.dialect.reads_like(&state.dialect)
            && self.files.iter().all(is_same_file)
    }

    pub fn means_the_same_in(&self, unit: &Unit, named_file: Option<FileId>) -> bool {
        let contribution = self.typed.contribution.as_ref();
        self.named_file == named_file && contribution.is_some_and(|own| unit.model().would_get(own))
    }

    pub fn add_to(&mut self, unit: &mut Unit) -> Arc<Typed> {
        self.was_used = true;
        unit.take_in(&self.typed);
        self.typed.clone()
    }
}

impl Unit {
    /// In place of parsing and checking its tokens.
    pub(super) fn take_in(&mut self, typed: &Typed) {
        self.reader.known.learn_from(&typed.tree);
        if let Some(contribution) = &typed.contribution {
            self.checked.model.take_over(contribution);
        }
    }
}
