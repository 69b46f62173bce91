//! The text of literals. It is not interned, because editing numbers would fill the interner.
//!
//! While a chunk is read, the text lies in the files and among what macros have made. The chunk's
//! tree gets a copy of its own, so that it keeps no file alive.

use std::borrow::Cow;

use super::lexeme::without_splices;
use super::{Flags, Kind, Preprocessor, Run, Token, TokenChunk, spell};
use crate::source::{Limit, Span};

/// A macro or an include can repeat a long string, so its copies count as work.
const BYTES_PER_TOKEN_OF_WORK: usize = 32;

/// The text of the literals in one list of tokens.
#[derive(Debug, Default)]
pub struct Literals {
    text: String,
    /// In the order of the tokens.
    entries: Vec<Entry>,
}

#[derive(Debug)]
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
        let position = search.ok()?;
        let start = self.entries[position].start as usize;
        match self.entries.get(position + 1) {
            Some(next) => Some(&self.text[start..next.start as usize]),
            None => Some(&self.text[start..]),
        }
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

impl TokenChunk {
    /// `None` unless the token is a literal that no file spells.
    pub fn made_literal(&self, token: &Token) -> Option<&str> {
        let is_made = token.flags.contains(Flags::SYNTHETIC) && token.kind.is_literal();
        is_made.then(|| &self.made_text[token.spelling().range()])
    }
}

impl Preprocessor {
    /// Of a token in a chunk that it has read.
    pub fn text_in<'a>(&'a self, chunk: &'a TokenChunk, token: &Token) -> Cow<'a, str> {
        chunk
            .made_literal(token)
            .map_or_else(|| self.text(token), Cow::Borrowed)
    }

    pub fn literals_of(&self, chunk: &TokenChunk) -> Literals {
        let mut literals = Literals::default();
        for (index, token) in chunk.tokens.iter().enumerate() {
            if token.kind.is_literal() {
                literals.push(index, &self.text_in(chunk, token));
            }
        }
        literals
    }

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
        self.state.text_in(&self.out, token)
    }

    pub(super) fn spell(&self, tokens: &[Token]) -> String {
        spell(tokens.iter().map(|token| (token, self.text(token))))
    }

    /// A literal that no file spells.
    pub(super) fn make_literal(&mut self, kind: Kind, text: &str, site: Span) -> Token {
        let start = self.out.made_text.len();
        self.out.made_text += text;
        Token::made_literal(kind, start..self.out.made_text.len(), site)
    }

    /// For the finished chunk, whose tree will copy them.
    pub(super) fn count_long_literals(&mut self) {
        for token in &self.out.tokens {
            let work = token.spelling().range().len() / BYTES_PER_TOKEN_OF_WORK;
            if work == 0 || !token.kind.is_literal() {
                continue;
            }
            self.state.work += work;
            if self.state.has_worked_too_much() {
                return self.abort(token.span, Limit::Tokens);
            }
        }
    }
}
