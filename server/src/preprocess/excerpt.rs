//! A shader that stands in a string of another language.

use std::ops::Range;

use super::lexer::Lexer;
use super::{Flags, Kind, RawToken};
use crate::source::Name;
use crate::tables::directives::DirectiveKind;

/// A hole that stands for a value. It is a constant that only the host knows.
pub const HOLE_FOR_VALUE: &str = "__hole";
/// One that stands for whole declarations or statements.
pub(super) const HOLE_FOR_LINES: &str = "__hole_for_lines";
/// One that stands for any other part of a statement.
pub(super) const HOLE_IN_STATEMENT: &str = "__hole_in_statement";

/// All ranges are of the whole file, and in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Excerpt {
    pub range: Range<usize>,
    /// Each is read as blanks that end in this byte.
    pub escapes: Vec<(Range<usize>, u8)>,
    /// Where the host puts text that we do not know.
    pub holes: Vec<Range<usize>>,
}

impl Excerpt {
    /// As a compiler gets it, with each byte where it is in the file. A hole is a word of `$`.
    fn text_in(&self, whole: &str) -> String {
        let start = self.range.start;
        let mut bytes = whole.as_bytes()[self.range.clone()].to_vec();
        for (range, meaning) in &self.escapes {
            bytes[range.start - start..range.end - start].fill(b' ');
            bytes[range.end - start - 1] = *meaning;
        }
        for hole in &self.holes {
            let hole = with_its_word(&bytes, hole.start - start..hole.end - start);
            bytes[hole.clone()].fill(b'$');
            if ends_in_whole_directive(&bytes[..hole.start]) {
                bytes[hole.start] = b' ';
            }
        }
        String::from_utf8(bytes).unwrap_or_default()
    }

    /// Of the whole file's text.
    pub fn tokens(&self, whole: &str) -> Vec<RawToken> {
        let mut lexer = Lexer::default();
        lexer.run_excerpt(whole, self);
        lexer.tokens
    }

    fn is_hole(&self, token: &RawToken) -> bool {
        let next = self
            .holes
            .partition_point(|hole| hole.end <= token.start as usize);
        let overlaps = self
            .holes
            .get(next)
            .is_some_and(|hole| hole.start < token.end as usize);
        overlaps && token.kind == Kind::Word
    }
}

/// In `#endif${x}`, the hole holds the next lines and is no part of the word.
fn ends_in_whole_directive(bytes: &[u8]) -> bool {
    bytes.ends_with(b"#else") || bytes.ends_with(b"#endif")
}

/// `1.${x}` and `${x}.0` are one number.
fn with_its_word(bytes: &[u8], hole: Range<usize>) -> Range<usize> {
    let is_numeric = |byte: &&u8| byte.is_ascii_digit() || **byte == b'.';
    let mut before = bytes[..hole.start]
        .iter()
        .rev()
        .take_while(is_numeric)
        .count();
    let mut after = bytes[hole.end..].iter().take_while(is_numeric).count();
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || b"_)]".contains(byte);
    if bytes[..hole.start - before].last().is_some_and(is_letter) {
        before = 0;
    }
    if bytes
        .get(hole.end + after)
        .is_some_and(u8::is_ascii_alphabetic)
    {
        after = 0;
    }
    hole.start - before..hole.end + after
}

impl Lexer {
    pub(super) fn run_excerpt(&mut self, whole: &str, excerpt: &Excerpt) {
        let mut own = Lexer::default();
        own.run(&excerpt.text_in(whole), 0, Flags::LINE_START);
        let shift = excerpt.range.start as u32;
        for token in &mut own.tokens {
            token.start += shift;
            token.end += shift;
        }
        name_holes(&mut own.tokens, excerpt);
        for line in super::lines(&own.tokens) {
            self.push_line(line, excerpt);
        }
        self.comments.extend(
            own.comments
                .iter()
                .map(|comment| comment.start + shift..comment.end + shift),
        );
    }

    fn push_line(&mut self, line: &[RawToken], excerpt: &Excerpt) {
        use DirectiveKind::{Define, Elif, Else, Endif, If, Ifdef, Ifndef, Version};
        if !line[0].starts_directive() {
            return self.tokens.extend(line);
        }
        let Some(hole) = line.iter().position(|token| excerpt.is_hole(token)) else {
            return self.push_directive(line);
        };
        let unknown_lines = |at: RawToken| RawToken {
            kind: Kind::Word,
            flags: line[0].flags,
            ..at.named(Name::new(HOLE_FOR_LINES))
        };
        match DirectiveKind::named(&line[1].name) {
            // These make sense with a value that we do not know.
            Some(If | Elif | Version) => self.push_directive(line),
            Some(Define) if hole > 2 => self.push_directive(line),
            // These stay, so that the conditionals still pair up.
            Some(Ifdef | Ifndef) => {
                self.tokens.push(unknown_lines(line[0]));
                self.push_directive(&line[..3]);
            }
            Some(Else | Endif) => {
                self.push_directive(&line[..2]);
                self.tokens.push(unknown_lines(line[hole]));
            }
            _ => self.tokens.push(unknown_lines(line[0])),
        }
    }

    fn push_directive(&mut self, line: &[RawToken]) {
        self.directives.push(self.tokens.len() as u32);
        self.tokens.extend(line);
    }
}

fn name_holes(tokens: &mut [RawToken], excerpt: &Excerpt) {
    let mut is_in_directive = false;
    let mut before: Option<RawToken> = None;
    for position in 0..tokens.len() {
        let token = tokens[position];
        if token.starts_line() {
            is_in_directive = token.starts_directive();
        }
        if excerpt.is_hole(&token) {
            let role = if is_in_directive {
                HOLE_FOR_VALUE
            } else {
                role_of(before, tokens.get(position + 1))
            };
            tokens[position] = tokens[position].named(Name::new(role));
        }
        if !is_in_directive && tokens[position].name != HOLE_FOR_LINES {
            before = Some(token);
        }
    }
}

fn role_of(before: Option<RawToken>, after: Option<&RawToken>) -> &'static str {
    use Kind::{
        Assign, CloseBrace, CloseParen, Colon, Comma, OpenBrace, OpenBracket, OpenParen, Question,
        Semicolon,
    };
    let Some(before) =
        before.filter(|token| !matches!(token.kind, Semicolon | OpenBrace | CloseBrace))
    else {
        let stands_alone = after
            .is_none_or(|next| next.starts_line() || matches!(next.kind, Semicolon | CloseBrace));
        return if stands_alone {
            HOLE_FOR_LINES
        } else {
            HOLE_IN_STATEMENT
        };
    };
    let wants_value = before.kind.precedence().is_some()
        || before.kind.compounded().is_some()
        || matches!(
            before.kind,
            Assign | OpenParen | OpenBracket | Comma | Question | Colon
        )
        || before.name == "return";
    // Alone in brackets it may be several arguments, and before a word it is a type.
    let may_be_more = after.is_none_or(|next| {
        next.kind == Kind::Word || before.kind == OpenParen && next.kind == CloseParen
    });
    if wants_value && !may_be_more {
        HOLE_FOR_VALUE
    } else {
        HOLE_IN_STATEMENT
    }
}
