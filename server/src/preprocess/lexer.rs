//! Text to tokens, the same way for both languages.

use std::ops::Range;

use super::token::{Flags, Kind, RawToken};
use crate::source::{Limit, Name, SourceFile};

/// Why a file has no tokens, or fewer than it seems to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    TooLarge,
    Binary,
    OpenComment(u32),
}

/// One version of a file, lexed once and shared by every analysis that reads it.
#[derive(Debug)]
pub struct LexedFile {
    source: SourceFile,
    pub tokens: Vec<RawToken>,
    pub comments: Vec<Range<u32>>,
    pub unreadable: Option<Unreadable>,
}

impl std::ops::Deref for LexedFile {
    type Target = SourceFile;

    fn deref(&self) -> &SourceFile {
        &self.source
    }
}

impl LexedFile {
    pub fn new(source: SourceFile) -> LexedFile {
        let whole = 0..source.text.len();
        LexedFile::of_parts(source, &[whole])
    }

    /// Lexes only these parts of the text, in this order: the programs of a ShaderLab file.
    pub fn of_parts(source: SourceFile, parts: &[Range<usize>]) -> LexedFile {
        let mut lexer = Lexer::default();
        if source.text.len() > Limit::FileBytes.most() {
            lexer.unreadable = Some(Unreadable::TooLarge);
        } else if source.text.trim_end_matches('\0').contains('\0') {
            lexer.unreadable = Some(Unreadable::Binary);
        } else {
            lexer.tokens.reserve(source.text.len() / 6);
            parts.iter().for_each(|part| lexer.run(&source.text[..part.end], part.start));
        }
        LexedFile { source, tokens: lexer.tokens, comments: lexer.comments, unreadable: lexer.unreadable }
    }

    /// The index of the token under or just before a cursor. A word wins over the punctuation beside it.
    pub fn token_at(&self, offset: u32) -> Option<usize> {
        let first = self.tokens.partition_point(|token| token.end < offset);
        let touching = (first..self.tokens.len()).take_while(|&index| self.tokens[index].start <= offset);
        touching.max_by_key(|&index| self.tokens[index].name != Name::empty())
    }

    /// The end of the logical line that holds this token, as an index.
    pub fn line_end(&self, index: usize) -> usize {
        let rest = &self.tokens[index + 1..];
        index + 1 + rest.iter().position(RawToken::starts_line).unwrap_or(rest.len())
    }

    /// The tokens of each directive, without its `#`, whether or not it is active.
    pub fn directives(&self) -> impl Iterator<Item = &[RawToken]> {
        let starts = (0..self.tokens.len()).filter(|&index| self.tokens[index].starts_directive());
        starts.map(|index| &self.tokens[index + 1..self.line_end(index)]).filter(|line| !line.is_empty())
    }
}

pub(super) fn lex(text: &str) -> Vec<RawToken> {
    let mut lexer = Lexer::default();
    lexer.run(text, 0);
    lexer.tokens
}

#[derive(Default)]
struct Lexer {
    tokens: Vec<RawToken>,
    comments: Vec<Range<u32>>,
    unreadable: Option<Unreadable>,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' || byte >= 0x80
}

/// The length of a backslash and line break at the start of `rest`, or 0. Compilers allow blanks between them.
fn splice_length(rest: &[u8]) -> usize {
    if rest.first() != Some(&b'\\') {
        return 0;
    }
    let end = 1 + rest[1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    match rest[end..] {
        [b'\r', b'\n', ..] => end + 2,
        [b'\n' | b'\r', ..] => end + 1,
        _ => 0,
    }
}

impl Lexer {
    fn run(&mut self, text: &str, mut at: usize) {
        let bytes = text.as_bytes();
        let mut flags = Flags::LINE_START;
        let (mut line_start, mut indent) = (at, 0);
        while let Some(&byte) = bytes.get(at) {
            let rest = &bytes[at..];
            let blank = match byte {
                b' ' | b'\t' | 0x0B | 0x0C | 0x1A | 0 => 1,
                b'\n' | b'\r' => {
                    flags |= Flags::LINE_START;
                    line_start = at + 1;
                    1
                }
                b'/' if matches!(rest.get(1), Some(b'/' | b'*')) => self.comment(text, at),
                0x80.. => unicode_blank(&text[at..]),
                _ => 0,
            };
            if blank > 0 {
                flags |= Flags::SPACE_BEFORE;
                at += blank;
                continue;
            }
            if byte == b'\\' && splice_length(rest) > 0 {
                at += splice_length(rest);
                continue;
            }
            let (kind, length) = match byte {
                b'0'..=b'9' => (Kind::Number, number_length(rest)),
                b'.' if rest.get(1).is_some_and(u8::is_ascii_digit) => (Kind::Number, number_length(rest)),
                b'"' | b'\'' => quoted(rest),
                _ if is_word_byte(byte) => (Kind::Word, word_length(&text[at..])),
                _ => punctuation(rest),
            };
            let spelled = &text[at..at + length];
            let name = match kind {
                Kind::Word | Kind::String if spelled.contains('\\') => Name::new(&without_splices(spelled)),
                Kind::Word | Kind::Number | Kind::String | Kind::Character | Kind::Stray => {
                    Name::new(spelled)
                }
                _ => Name::empty(),
            };
            if flags.contains(Flags::LINE_START) {
                flags.set(Flags::INDENTED, at - line_start > indent);
                indent = at - line_start;
            }
            self.tokens.push(RawToken { kind, flags, start: at as u32, end: (at + length) as u32, name });
            flags = Flags::empty();
            at += length;
        }
    }

    /// Returns the comment's length.
    fn comment(&mut self, text: &str, start: usize) -> usize {
        let bytes = text.as_bytes();
        let mut end = start + 2;
        if bytes[start + 1] == b'*' {
            let closed = text[end..].find("*/").map(|at| end + at + 2);
            self.unreadable = closed.is_none().then_some(Unreadable::OpenComment(start as u32));
            end = closed.unwrap_or(text.len());
        } else {
            loop {
                end += bytes[end..].iter().take_while(|byte| !matches!(byte, b'\n' | b'\r' | b'\\')).count();
                if bytes.get(end) != Some(&b'\\') {
                    break;
                }
                end += splice_length(&bytes[end..]).max(1);
            }
        }
        self.comments.push(start as u32..end as u32);
        end - start
    }
}

/// A byte order mark or a no-break space, as pasted text brings them.
fn unicode_blank(rest: &str) -> usize {
    rest.chars()
        .next()
        .filter(|&first| first.is_whitespace() || first == '\u{FEFF}')
        .map_or(0, char::len_utf8)
}

fn word_length(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let mut length = 0;
    loop {
        length += bytes[length..].iter().take_while(|&&byte| byte < 0x80 && is_word_byte(byte)).count();
        let splice = splice_length(&bytes[length..]);
        match bytes.get(length) {
            Some(0x80..) if unicode_blank(&rest[length..]) == 0 => {
                length += rest[length..].chars().next().map_or(1, char::len_utf8)
            }
            Some(b'\\')
                if splice > 0 && bytes.get(length + splice).is_some_and(|&byte| is_word_byte(byte)) =>
            {
                length += splice
            }
            _ => return length,
        }
    }
}

fn without_splices(text: &str) -> String {
    text.replace("\\\r\n", "").replace("\\\n", "")
}

/// As C's preprocessing number, except that it ends before a swizzle, as in `1.0.xxx` and `3.xx`.
fn number_length(rest: &[u8]) -> usize {
    let hexadecimal = matches!(rest, [b'0', b'x' | b'X', ..]);
    let mut length = 0;
    while let Some(&byte) = rest.get(length) {
        let after = &rest[length + 1..];
        let continues = match byte {
            b'.' => {
                !rest[..length].contains(&b'.')
                    && !matches!(after.first(), Some(b'x' | b'y' | b'z' | b'w' | b'r' | b'g' | b'b' | b'a'))
            }
            b'+' | b'-' if hexadecimal => matches!(rest[length - 1], b'p' | b'P'),
            b'+' | b'-' => matches!(rest[length - 1], b'e' | b'E'),
            b'#' => rest[length - 1] == b'.' && after.starts_with(b"INF"),
            _ => byte.is_ascii_alphanumeric() || byte == b'_',
        };
        if !continues {
            break;
        }
        length += 1;
    }
    length
}

/// A quote that its line does not close is a stray character, as in `#error don't`.
fn quoted(rest: &[u8]) -> (Kind, usize) {
    let mut length = 1;
    while let Some(&byte) = rest.get(length) {
        match byte {
            b'\n' | b'\r' => break,
            b'\\' => length += splice_length(&rest[length..]).max(2),
            b'"' if rest[0] == byte => return (Kind::String, length + 1),
            b'\'' if rest[0] == byte => return (Kind::Character, length + 1),
            _ if rest[0] == b'\'' && length > 5 => break,
            _ => length += 1,
        }
    }
    (Kind::Stray, 1)
}

fn punctuation(rest: &[u8]) -> (Kind, usize) {
    let may_be_longer = matches!(
        rest.get(1),
        Some(b'=' | b'#' | b':' | b'+' | b'-' | b'<' | b'>' | b'&' | b'|' | b'^' | b'.')
    );
    let longest = if may_be_longer { rest.len().min(3) } else { 1 };
    (1..=longest)
        .rev()
        .find_map(|length| Some((Kind::punctuation(&rest[..length])?, length)))
        .unwrap_or((Kind::Stray, 1))
}
