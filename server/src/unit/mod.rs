//! One shader with its includes in one configuration, taken through preprocessor, parser and `sema`.

mod chunk;
mod compiled;
mod form;
mod places;
mod reuse;
mod sharing;
mod skipped;
mod stages;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

pub use chunk::Chunk;
pub use compiled::Compiled;
pub use sharing::SharedHeaders;
pub use skipped::{may_declare, seems_to_declare};
pub use stages::Purpose;

use crate::dialect::{Dialect, Language, Target};
use crate::preprocess::{FileSet, LexedFile, Notes, Preprocessor, Token};
use crate::sema::{Body, FunctionId, Item, Located, Model, Occurrence, VariableId};
use crate::source::{Doubts, FileId, Memo, Span};
use crate::syntax::TokenId;

#[derive(Debug)]
pub struct Unit {
    reader: stages::Reader,
    checked: stages::Checked,
    snapshots: Vec<stages::Snapshot>,
    places: places::Places,
    doubts: OnceLock<Doubts>,
    /// For `reflect`.
    pub entry_points: Memo,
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
        &self.preprocessor().files[id].file
    }

    pub fn files(&self) -> impl Iterator<Item = &Arc<LexedFile>> {
        self.preprocessor().files.iter().map(|read| &read.file)
    }

    pub fn files_with_ids(&self) -> impl Iterator<Item = (FileId, &Arc<LexedFile>)> {
        let files = self.preprocessor().files.iter();
        files.map(|read| (read.id, &read.file))
    }

    pub fn file_set(&self) -> FileSet {
        self.preprocessor().files.to_set()
    }

    /// The files that it includes.
    pub fn headers(&self) -> impl Iterator<Item = &Arc<LexedFile>> {
        self.files_with_ids()
            .filter_map(|(id, file)| id.is_header().then_some(file))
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

    pub fn seen_from(&self, file: FileId, span: Span) -> Option<Span> {
        self.preprocessor().seen_from(file, span)
    }

    pub fn chunks(&self) -> impl DoubleEndedIterator<Item = &Chunk> + Clone {
        self.checked.chunks.iter().map(Arc::as_ref)
    }

    /// Those that have text of the file in focus.
    pub fn chunks_in_focus(&self) -> impl Iterator<Item = &Chunk> {
        let is_in_focus = |token: &Token| token.span.file == self.focus();
        self.chunks()
            .filter(move |chunk| chunk.focus.is_some() && chunk.tree.tokens.iter().any(is_in_focus))
    }

    pub fn notes(&self) -> impl DoubleEndedIterator<Item = &Notes> + Clone {
        self.chunks().map(|chunk| &chunk.notes)
    }

    pub fn items(&self) -> impl Iterator<Item = &Located<Item>> {
        self.chunks().flat_map(|chunk| &chunk.checked.items)
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.chunks()
            .flat_map(|chunk| &chunk.checked.bodies)
            .map(Arc::as_ref)
    }

    /// From the first that has text of the shader's own file.
    fn chunks_since_root(&self) -> impl Iterator<Item = &Chunk> {
        self.chunks().skip_while(|chunk| !chunk.has_root_text)
    }

    /// Those that the shader's own file declares.
    pub fn own_variables(&self) -> impl Iterator<Item = VariableId> {
        let earlier = self
            .chunks()
            .take_while(|chunk| !chunk.has_root_text)
            .last();
        let later = self
            .model()
            .all_variables()
            .skip(earlier.map_or(0, |chunk| chunk.variables));
        later.filter_map(|(id, variable)| (variable.span.file == FileId::ROOT).then_some(id))
    }

    /// Every use of its `own_variables`, among some uses of others.
    pub fn uses_of_own_variables(&self) -> impl Iterator<Item = VariableId> {
        self.chunks_since_root()
            .flat_map(Chunk::used_variables)
            .copied()
    }

    /// Those of them that some body surely calls.
    pub fn called_among(&self, functions: &FxHashSet<FunctionId>) -> FxHashSet<FunctionId> {
        self.chunks()
            .flat_map(|chunk| chunk.callees().intersection(functions))
            .copied()
            .collect()
    }

    /// What the parser saw, each token with its text.
    pub fn tokens_with_text(&self) -> impl Iterator<Item = (&Token, &str)> {
        self.chunks().flat_map(|chunk| {
            let tree = &chunk.tree;
            let before_the_end = (0..tree.tokens.len() as u32 - 1).map(TokenId);
            before_the_end.map(|token| (&tree[token], tree.text(token)))
        })
    }

    /// The names in the file in focus.
    pub fn occurrences(&self) -> impl Iterator<Item = &Occurrence> + Clone {
        self.chunks().flat_map(|chunk| &chunk.names().occurrences)
    }

    /// Some of the places where a doubt has hidden a failure: at least one for each file that has any.
    pub fn unjudged(&self) -> impl Iterator<Item = Span> {
        self.chunks()
            .flat_map(|chunk| chunk.tree.unjudged.iter().chain(&chunk.checked.unjudged))
            .copied()
    }

    /// The span of the `#version` directive.
    pub fn version_directive(&self) -> Option<Span> {
        self.notes().find_map(|notes| notes.version)
    }

    /// Why what we say of the shader as a whole may be wrong.
    pub fn doubts(&self) -> Doubts {
        *self.doubts.get_or_init(|| self.find_doubts())
    }

    fn find_doubts(&self) -> Doubts {
        let preprocessor = self.preprocessor();
        let mut doubts = preprocessor.doubts();
        if !preprocessor.is_finished() || preprocessor.aborted {
            doubts |= Doubts::CUT_SHORT;
        }
        if self.chunks().any(|chunk| !chunk.syntax_failures.is_empty()) {
            doubts |= Doubts::DAMAGED_ELSEWHERE;
        }
        doubts
    }
}
