//! Text to tokens, the same way for both languages.

use std::ops::Range;

use super::lexeme::{Lexeme, splice_length, unicode_blank_length};
use super::predefined::may_be_builtin;
use super::{Flags, Kind, RawToken, Unreadable};
use crate::source::Limit;

const USUAL_BYTES_PER_TOKEN: usize = 5;

pub fn lex(text: &str) -> Vec<RawToken> {
    let mut lexer = Lexer::default();
    lexer.run(text, 0, Flags::LINE_START);
    lexer.tokens
}

#[derive(Default)]
pub(super) struct Lexer {
    pub tokens: Vec<RawToken>,
    pub comments: Vec<Range<u32>>,
    /// The index of each `#` that starts a line.
    pub directives: Vec<u32>,
    pub unreadable: Option<Unreadable>,
}

/// The lexer's place in the text.
struct Cursor {
    at: usize,
    /// For the next token.
    flags: Flags,
    line_start: usize,
    /// Of the last line that had a token.
    indent: usize,
}

impl Cursor {
    fn pass_blank(&mut self, length: usize) {
        self.at += length;
        self.flags |= Flags::SPACE_BEFORE;
    }

    fn pass_line_break(&mut self) {
        self.pass_blank(1);
        self.flags |= Flags::LINE_START;
        self.line_start = self.at;
    }
}

impl Lexer {
    pub fn is_full(&self) -> bool {
        self.tokens.len() > Limit::Tokens.most()
    }

    /// Lexes from `start` on. The first token gets `flags`.
    pub fn run(&mut self, text: &str, start: usize, flags: Flags) {
        if self.tokens.is_empty() {
            self.tokens
                .reserve((text.len() - start) / USUAL_BYTES_PER_TOKEN);
        }
        let mut cursor = Cursor {
            at: start,
            flags,
            line_start: start,
            indent: 0,
        };
        while cursor.at < text.len() && !self.is_full() {
            let at = cursor.at;
            let rest = &text.as_bytes()[at..];
            match rest {
                [b' ' | b'\t' | 0x0B | 0x0C | 0x1A | 0, ..] => cursor.pass_blank(1),
                [b'\n' | b'\r', ..] => cursor.pass_line_break(),
                [b'/', b'/' | b'*', ..] => cursor.pass_blank(self.comment(rest, at)),
                [b'\\', ..] if splice_length(rest) > 0 => cursor.at += splice_length(rest),
                [0x80..=0xFF, ..] if unicode_blank_length(&text[at..]) > 0 => {
                    cursor.pass_blank(unicode_blank_length(&text[at..]));
                }
                _ => self.push(Lexeme::first_of(&text[at..]), &mut cursor),
            }
        }
    }

    #[inline]
    fn push(&mut self, lexeme: Lexeme, cursor: &mut Cursor) {
        let mut flags = std::mem::take(&mut cursor.flags);
        if flags.contains(Flags::LINE_START) {
            let indent = cursor.at - cursor.line_start;
            flags.set(Flags::INDENTED, indent > cursor.indent);
            cursor.indent = indent;
            if lexeme.kind == Kind::Hash {
                self.directives.push(self.tokens.len() as u32);
            }
        }
        let start = cursor.at;
        cursor.at += lexeme.length;
        self.tokens.push(RawToken {
            kind: lexeme.kind,
            flags,
            start: start as u32,
            end: cursor.at as u32,
            name: lexeme.name,
            may_be_builtin: may_be_builtin(lexeme.name),
        });
    }

    /// Notes the comment that `rest` starts with, and returns its length.
    fn comment(&mut self, rest: &[u8], start: usize) -> usize {
        let length = if rest.starts_with(b"//") {
            line_comment_length(rest)
        } else if let Some(length) = block_comment_length(rest) {
            length
        } else {
            self.unreadable = Some(Unreadable::OpenComment(start as u32));
            rest.len()
        };
        self.comments.push(start as u32..(start + length) as u32);
        length
    }
}

/// `None` if nothing closes it.
fn block_comment_length(rest: &[u8]) -> Option<usize> {
    let inside = memchr::memmem::find(&rest["/*".len()..], b"*/")?;
    Some(inside + "/**/".len())
}

/// A drawing often ends in `\` and a blank. DXC goes on to the next line there, and glslang does not.
fn line_comment_length(rest: &[u8]) -> usize {
    let mut length = "//".len();
    while let Some(distance) = memchr::memchr3(b'\n', b'\r', b'\\', &rest[length..]) {
        length += distance;
        if rest[length] != b'\\' {
            return length;
        }
        length += match rest[length + 1..] {
            [b' ' | b'\t', ..] => 1,
            _ => splice_length(&rest[length..]).max(1),
        };
    }
    rest.len()
}
