//! One way in which a chunk of a header was typed, and whether it holds in another shader.

use std::sync::Arc;

use super::Unit;
use super::chunk::Typed;
use crate::preprocess::{FileSet, LexedFile, Preprocessor, Stretch, Token, TokenChunk};
use crate::sema::Contribution;
use crate::source::FileId;

pub(super) struct Form {
    pub typed: Arc<Typed>,
    pub contribution: Contribution,
    /// The file whose names are noted in it.
    pub named_file: Option<FileId>,
    pub source: Source,
    /// Since the last sweep.
    pub was_used: bool,
}

/// What its tokens were made from.
pub(super) struct Source {
    files: FileSet,
    stretch: Option<Stretch>,
}

impl Source {
    /// Of the chunk that the preprocessor has just read.
    pub fn of(read: &TokenChunk, state: &Preprocessor) -> Source {
        let files_of = |token: &Token| [token.span.file, token.spelled().file];
        let mut ids: Vec<FileId> = Vec::new();
        for id in read.tokens.iter().flat_map(files_of) {
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        let with_file = |id: FileId| (id, state.files[id].file.clone());
        Source {
            files: ids.into_iter().map(with_file).collect(),
            stretch: state.stretch_of(read),
        }
    }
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
            && self.source.files.iter().all(is_same_file)
    }

    /// Whether the unit would read its tokens next, if that can be told without reading them.
    pub fn comes_next_in(&self, unit: &Unit) -> bool {
        let is_next = |stretch: &Stretch| unit.preprocessor().is_before(stretch);
        self.source.stretch.as_ref().is_some_and(is_next)
            && self.typed.dialect.reads_like(unit.dialect())
    }

    pub fn means_the_same_in(&self, unit: &Unit, named_file: Option<FileId>) -> bool {
        self.named_file == named_file && unit.model().would_get(&self.contribution)
    }

    /// For one that `comes_next_in` the unit.
    pub fn skip_in(&self, unit: &mut Unit) {
        if let Some(stretch) = &self.source.stretch {
            unit.reader.preprocessor.skip(stretch);
        }
    }

    pub fn add_to(&mut self, unit: &mut Unit) -> Arc<Typed> {
        self.was_used = true;
        unit.reader.known.learn_from(&self.typed.tree);
        unit.checked.model.take_over(&self.contribution);
        self.typed.clone()
    }
}
