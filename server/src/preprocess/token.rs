//! Tokens. Each keeps where it was spelled, and where the user wrote what produced it.

use std::ops::Range;

use super::Kind;
use super::predefined::may_be_builtin;
use crate::source::{FileId, Name, Span};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u8 {
        const LINE_START = 1;
        const SPACE_BEFORE = 1 << 1;
        /// A macro's name met inside its own expansion, which is never expanded again.
        const PAINTED = 1 << 2;
        const FROM_MACRO = 1 << 3;
        /// Made by `#` or `##`, so it is spelled nowhere.
        const SYNTHETIC = 1 << 4;
        /// An include before it was not found, so any name or macro may exist.
        const AFTER_MISSING_INCLUDE = 1 << 5;
        /// `#pragma pack_matrix(row_major)` or `-Zpr` is in force.
        const ROW_MAJOR = 1 << 6;
        /// It starts a line that is indented further than the line before.
        const INDENTED = 1 << 7;
    }
}

/// A token as the lexer gives it. It belongs to no analysis, so all of them can share it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RawToken {
    pub kind: Kind,
    pub flags: Flags,
    pub start: u32,
    pub end: u32,
    /// Empty unless it is a word.
    pub name: Name,
    /// Whether a compiler may define its name. Each word is asked that each time that it is read.
    pub(super) may_be_builtin: bool,
}

impl RawToken {
    pub(super) fn named(self, name: Name) -> RawToken {
        RawToken {
            name,
            may_be_builtin: may_be_builtin(name),
            ..self
        }
    }

    pub fn span(&self, file: FileId) -> Span {
        Span {
            file,
            start: self.start,
            end: self.end,
        }
    }

    pub fn in_file(&self, file: FileId) -> Token {
        Token {
            kind: self.kind,
            flags: self.flags,
            name: self.name,
            span: self.span(file),
            spelled_file: file,
            spelled_start: self.start,
            spelled_length: self.end - self.start,
        }
    }

    pub fn starts_line(&self) -> bool {
        self.flags.contains(Flags::LINE_START)
    }

    pub fn starts_directive(&self) -> bool {
        self.kind == Kind::Hash && self.starts_line()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub flags: Flags,
    /// Empty unless it is a word.
    pub name: Name,
    /// What the user wrote: the token itself, or the macro call that it came from.
    pub span: Span,
    spelled_file: FileId,
    spelled_start: u32,
    spelled_length: u32,
}

impl Token {
    pub fn synthetic(kind: Kind, name: Name, span: Span) -> Token {
        let flags = Flags::FROM_MACRO | Flags::SYNTHETIC;
        Token {
            kind,
            flags,
            name,
            span,
            spelled_file: span.file,
            spelled_start: 0,
            spelled_length: 0,
        }
    }

    /// `text` is a range of what the chunk's macros have made.
    pub(super) fn made_literal(kind: Kind, text: Range<usize>, span: Span) -> Token {
        Token {
            spelled_start: text.start as u32,
            spelled_length: text.len() as u32,
            ..Token::synthetic(kind, Name::empty(), span)
        }
    }

    /// It stands for a macro call that is already reported. The parser keeps quiet about its statement.
    pub(super) fn broken_call(site: Span) -> Token {
        Token::synthetic(Kind::Stray, Name::empty(), site)
    }

    pub fn is_broken_call(&self) -> bool {
        self.kind == Kind::Stray && self.spelled_length == 0
    }

    /// Of a word or punctuation. A literal's text is not in the token: ask `Tree::text`.
    pub fn text(&self) -> &'static str {
        if self.name == Name::empty() {
            self.kind.text()
        } else {
            self.name.as_str()
        }
    }

    /// Their kinds may differ, since the parser splits `>>` in place.
    pub fn is_from_same_text(&self, other: &Token) -> bool {
        self.span == other.span
            && self.spelling() == other.spelling()
            && self.flags == other.flags
            && self.name == other.name
            && (self.kind == other.kind || !self.flags.contains(Flags::SYNTHETIC))
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.kind == Kind::Word && self.name == word
    }

    /// Where its characters are, which for a token from a macro is in the macro's definition.
    pub fn spelled(&self) -> Span {
        if !self.flags.contains(Flags::FROM_MACRO) || self.flags.contains(Flags::SYNTHETIC) {
            return self.span;
        }
        self.spelling()
    }

    /// In a file, or for a synthetic literal in what the chunk's macros have made.
    pub(super) fn spelling(&self) -> Span {
        Span {
            file: self.spelled_file,
            start: self.spelled_start,
            end: self.spelled_start + self.spelled_length,
        }
    }

    pub fn starts_line(&self) -> bool {
        self.flags.contains(Flags::LINE_START)
    }

    /// Whether it starts a line that does not look like the continuation of the one before.
    pub fn starts_afresh(&self) -> bool {
        self.starts_line() && !self.flags.contains(Flags::INDENTED)
    }
}

/// Joins tokens, each given with its text, with a space wherever the source had any.
pub fn spell<'a>(tokens: impl IntoIterator<Item = (&'a Token, impl AsRef<str>)>) -> String {
    let mut text = String::new();
    for (token, own_text) in tokens {
        let had_space = token
            .flags
            .intersects(Flags::SPACE_BEFORE | Flags::LINE_START);
        let would_merge = token.kind == Kind::Word
            && text.ends_with(|last: char| last.is_alphanumeric() || last == '_');
        if !text.is_empty() && (had_space || would_merge) {
            text.push(' ');
        }
        text += own_text.as_ref();
    }
    text
}
