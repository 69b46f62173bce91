//! The tokens of the file in focus, by index.

use std::sync::Arc;

use crate::ide::View;
use crate::preprocess::{Kind, LexedFile, RawToken};
use crate::sema::Model;
use crate::source::Span;
use crate::unit::Unit;

/// The file in focus, as one program sees it.
#[derive(Clone, Copy)]
pub(in crate::ide) struct Reader<'a> {
    pub unit: &'a Unit,
    pub model: &'a Model,
    pub file: &'a Arc<LexedFile>,
}

impl<'a> Reader<'a> {
    pub fn of(unit: &'a Unit) -> Reader<'a> {
        Reader {
            unit,
            model: unit.model(),
            file: unit.file(unit.focus()),
        }
    }

    /// For the program that holds the offset.
    pub fn at(view: View<'a>, offset: u32) -> Option<Reader<'a>> {
        view.unit_at(offset).map(Reader::of)
    }

    pub fn span(&self, index: usize) -> Span {
        self.file.tokens[index].span(self.unit.focus())
    }

    /// The token `back` places before this one.
    pub fn before(&self, index: usize, back: usize) -> Option<&'a RawToken> {
        self.file.tokens.get(index.checked_sub(back)?)
    }

    pub fn follows(&self, index: usize, kind: Kind) -> bool {
        let previous = self.before(index, 1);
        previous.is_some_and(|token| token.kind == kind)
    }

    pub fn precedes(&self, index: usize, kind: Kind) -> bool {
        let next = self.file.tokens.get(index + 1);
        next.is_some_and(|token| token.kind == kind)
    }

    /// The tokens of the directive that holds this token, without the `#`.
    pub fn directive_at(&self, index: usize) -> Option<&'a [RawToken]> {
        let tokens: &[RawToken] = &self.file.tokens;
        let start = tokens[..=index].iter().rposition(RawToken::starts_line)?;
        if !tokens[start].starts_directive() {
            return None;
        }
        Some(&tokens[start + 1..self.file.line_end(start)])
    }

    /// The index of the word under or just before a cursor.
    pub fn word_at(&self, offset: u32) -> Option<usize> {
        let index = self.file.token_at(offset)?;
        (self.file.tokens[index].kind == Kind::Word).then_some(index)
    }
}
