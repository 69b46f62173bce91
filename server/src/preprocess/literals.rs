//! The text of literals. It is not interned, because editing numbers would fill the interner.
//!
//! While a chunk is read, the text lies in the files and among what macros have made. The finished
//! chunk gets a copy of its own, so that it keeps no file alive.

use std::borrow::Cow;
use std::ops::Range;

use super::lexeme::without_splices;
use super::{Flags, Kind, Preprocessor, Run, Token, spell};
use crate::source::{Limit, Span};

/// A macro or an include can repeat a long string, so its copies count as work.
const BYTES_PER_TOKEN_OF_WORK: usize = 32;

/// The text of the literals in one list of tokens.
#[derive(Debug, Default, PartialEq)]
pub struct Literals {
    text: String,
    /// In the order of the tokens.
    entries: Vec<Entry>,
}

#[derive(Debug, PartialEq)]
struct Entry {
    token: u32,
    /// In `text`. It ends where the next starts.
    start: u32,
}

impl Literals {
    /// The text of the token with this index, if it is a literal.
    pub fn get(&self, token: u32) -> Option<&str> {
        let search = self
            .entries
            .binary_search_by_key(&token, |entry| entry.token);
        Some(self.text_at(search.ok()?))
    }

    fn text_at(&self, position: usize) -> &str {
        let start = self.entries[position].start as usize;
        match self.entries.get(position + 1) {
            Some(next) => &self.text[start..next.start as usize],
            None => &self.text[start..],
        }
    }

    /// For the list without these runs of its tokens, which are in order.
    pub(super) fn without(&self, dropped: &[Range<usize>]) -> Literals {
        let mut kept = Literals::default();
        let mut ahead = dropped.iter().peekable();
        let mut shift = 0;
        for (position, entry) in self.entries.iter().enumerate() {
            let token = entry.token as usize;
            while let Some(passed) = ahead.next_if(|run| run.end <= token) {
                shift += passed.len();
            }
            if ahead.peek().is_none_or(|run| token < run.start) {
                kept.push(token - shift, self.text_at(position));
            }
        }
        kept
    }

    fn push(&mut self, token: usize, text: &str) {
        self.entries.push(Entry {
            token: token as u32,
            start: self.text.len() as u32,
        });
        self.text += text;
    }

    pub fn shrink_to_fit(&mut self) {
        self.text.shrink_to_fit();
        self.entries.shrink_to_fit();
    }
}

impl Preprocessor {
    /// Tokens that stand in the files read so far, such as a macro's body, as text.
    pub fn spell(&self, tokens: &[Token]) -> String {
        spell(tokens.iter().map(|token| (token, self.text(token))))
    }

    pub(super) fn text(&self, token: &Token) -> Cow<'_, str> {
        if !token.kind.is_literal() {
            return Cow::Borrowed(token.text());
        }
        let spelling = token.spelling();
        let text = &self.files[spelling.file].file.text[spelling.range()];
        if token.kind == Kind::String {
            return without_splices(text);
        }
        Cow::Borrowed(text)
    }
}

impl Run<'_> {
    pub(super) fn text(&self, token: &Token) -> Cow<'_, str> {
        if token.kind.is_literal() && token.flags.contains(Flags::SYNTHETIC) {
            return Cow::Borrowed(&self.made_text[token.spelling().range()]);
        }
        self.state.text(token)
    }

    pub(super) fn spell(&self, tokens: &[Token]) -> String {
        spell(tokens.iter().map(|token| (token, self.text(token))))
    }

    /// A literal that no file spells.
    pub(super) fn make_literal(&mut self, kind: Kind, text: &str, site: Span) -> Token {
        let start = self.made_text.len();
        self.made_text += text;
        Token::made_literal(kind, start..self.made_text.len(), site)
    }

    /// Copies the text of the finished chunk's literals.
    pub(super) fn collect_literals(&mut self) -> Literals {
        let mut literals = Literals::default();
        for (index, token) in self.out.tokens.iter().enumerate() {
            if !token.kind.is_literal() {
                continue;
            }
            let work = token.spelling().range().len() / BYTES_PER_TOKEN_OF_WORK;
            self.state.work += work;
            if work > 0 && self.state.has_worked_too_much() {
                self.abort(token.span, Limit::Tokens);
                break;
            }
            literals.push(index, &self.text(token));
        }
        literals
    }
}
