//! One shader with its includes, taken through preprocessor, parser and checker.

mod places;
mod stages;

use std::sync::Arc;

pub use stages::{Chunk, Purpose};

use crate::dialect::{Dialect, Language, Target};
use crate::preprocess::{LexedFile, Notes, Preprocessor, Token};
use crate::sema::{Model, Occurrence};
use crate::source::{FileId, Span};

#[derive(Debug)]
pub struct Unit {
    reader: stages::Reader,
    checked: stages::Checked,
    snapshots: Vec<stages::Snapshot>,
    places: places::Places,
}

impl Unit {
    pub fn model(&self) -> &Model {
        &self.checked.model
    }

    pub fn preprocessor(&self) -> &Preprocessor {
        &self.reader.preprocessor
    }

    pub fn dialect(&self) -> &Dialect {
        &self.preprocessor().dialect
    }

    pub fn target(&self) -> &Arc<Target> {
        &self.dialect().target
    }

    pub fn language(&self) -> Language {
        self.target().language
    }

    pub fn file(&self, id: FileId) -> &Arc<LexedFile> {
        &self.preprocessor().files[id.index()].file
    }

    pub fn files(&self) -> impl Iterator<Item = &Arc<LexedFile>> {
        self.preprocessor().files.iter().map(|read| &read.file)
    }

    /// The file that the editor shows.
    pub fn focus(&self) -> FileId {
        self.preprocessor().focus.unwrap_or(FileId::ROOT)
    }

    pub fn text(&self, span: Span) -> &str {
        self.file(span.file).text.get(span.range()).unwrap_or("")
    }

    /// Counted from 1.
    pub fn line(&self, span: Span) -> u32 {
        self.file(span.file).line_of(span.start) + 1
    }

    /// The `#include` in `file` through which `span` was reached, or `span` itself if it is in that file.
    pub fn seen_from(&self, file: FileId, span: Span) -> Option<Span> {
        std::iter::successors(Some(span), |span| {
            self.preprocessor().files[span.file.index()].included_at
        })
        .find(|span| span.file == file)
    }

    pub fn chunks(&self) -> impl DoubleEndedIterator<Item = &Chunk> + Clone {
        self.checked.chunks.iter().map(Arc::as_ref)
    }

    pub fn notes(&self) -> impl DoubleEndedIterator<Item = &Notes> + Clone {
        self.chunks().map(|chunk| &chunk.notes)
    }

    pub fn occurrences(&self) -> impl Iterator<Item = &Occurrence> + Clone {
        self.chunks().flat_map(|chunk| &chunk.findings.occurrences)
    }

    /// What the parser saw. Empty unless the unit is an editor's.
    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.chunks()
            .filter_map(|chunk| chunk.tree.as_ref())
            .flat_map(|tree| &tree.tokens[..tree.tokens.len() - 1])
    }

    /// Whether all of the shader was seen, so that something's absence means anything.
    pub fn is_whole(&self) -> bool {
        let preprocessor = self.preprocessor();
        preprocessor.is_finished()
            && !preprocessor.aborted
            && !preprocessor.lacks_an_include()
            && !self
                .target()
                .host
                .doubts
                .contains(crate::source::Doubts::UNSEEN_INCLUDER)
    }

    pub fn has_syntax_errors(&self) -> bool {
        self.chunks().any(|chunk| !chunk.syntax_failures.is_empty())
    }
}
