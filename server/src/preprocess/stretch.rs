//! Text without directives gives the same tokens wherever its words are the same macros, and need not be read again.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::predefined::may_be_builtin;
use super::{Flags, Kind, LexedFile, Preprocessor, TokenChunk};
use crate::source::{FileId, Limit, Name, Span};

/// Where the preprocessor stands between two chunks.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    file: FileId,
    token: usize,
    depth: usize,
    work: usize,
    /// Of that token.
    pub place: Span,
}

/// The text of one chunk, with all that decided what it gave.
pub struct Stretch {
    file: Arc<LexedFile>,
    tokens: Range<usize>,
    ambient: Flags,
    work: usize,
    plain_words: Vec<Name>,
    /// Each with the place and the file of its definition.
    macros: Vec<(Name, Span, Arc<LexedFile>)>,
}

impl Preprocessor {
    /// `None` unless code of a header comes next. In the file in focus, each use of a macro must be noted.
    pub fn cursor(&self) -> Option<Cursor> {
        let frame = self.stack.last()?;
        let next = frame.unread().first()?;
        let may_skip =
            frame.id.is_header() && Some(frame.id) != self.focus && !next.starts_directive();
        may_skip.then_some(Cursor {
            file: frame.id,
            token: frame.next,
            depth: self.depth(),
            work: self.work,
            place: next.span(frame.id),
        })
    }

    /// For the chunk that it has just read, unless more than its macros may have had a say.
    pub fn stretch_of(&self, read: &TokenChunk) -> Option<Stretch> {
        let start = read.start?;
        let frame = self.stack.last()?;
        let has_stayed = frame.id == start.file && self.depth() == start.depth;
        let text = frame
            .file
            .tokens
            .get(start.token..frame.next)
            .filter(|_| has_stayed)?;
        if !read.failures.is_empty() || text.iter().any(|token| token.starts_directive()) {
            return None;
        }
        let mut stretch = Stretch {
            file: frame.file.clone(),
            tokens: start.token..frame.next,
            ambient: self.ambient,
            work: self.work - start.work,
            plain_words: Vec::new(),
            macros: Vec::new(),
        };
        let mut seen: FxHashSet<Name> = text.iter().map(|token| token.name).collect();
        let mut waiting: Vec<Name> = seen.iter().copied().collect();
        while let Some(word) = waiting.pop() {
            let Some(definition) = self.macros.get(&word) else {
                stretch.plain_words.push(word);
                continue;
            };
            if definition
                .body
                .iter()
                .any(|token| token.kind == Kind::Paste)
            {
                return None;
            }
            let inner = definition.body.iter().map(|token| token.name);
            waiting.extend(inner.filter(|&name| seen.insert(name)));
            let file = self.files[definition.span.file].file.clone();
            stretch.macros.push((word, definition.span, file));
        }
        let has_builtin = stretch.plain_words.iter().any(|&word| may_be_builtin(word));
        (!has_builtin).then_some(stretch)
    }

    /// Whether its next chunk would be this one.
    pub fn is_before(&self, stretch: &Stretch) -> bool {
        let is_there = self.stack.last().is_some_and(|frame| {
            Arc::ptr_eq(&frame.file, &stretch.file) && frame.next == stretch.tokens.start
        });
        let is_as_then = |(name, span, file): &(Name, Span, Arc<LexedFile>)| {
            self.macros.get(name).is_some_and(|now| now.span == *span)
                && Arc::ptr_eq(&self.files[span.file].file, file)
        };
        is_there
            && self.ambient == stretch.ambient
            && self.work + stretch.work <= Limit::Tokens.most()
            && stretch.macros.iter().all(is_as_then)
            && stretch
                .plain_words
                .iter()
                .all(|word| self.macros.get(word).is_none())
    }

    /// For one that it `is_before`.
    pub fn skip(&mut self, stretch: &Stretch) {
        if let Some(frame) = self.stack.last_mut() {
            frame.next = stretch.tokens.end;
        }
        self.work += stretch.work;
    }
}
