//! Text to tokens, the same way for both languages.

use std::borrow::Cow;
use std::ops::Range;

use super::token::{Flags, Kind, RawToken};
use crate::source::{Limit, Name, SourceFile};

/// Why a file has no tokens, or fewer than it seems to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Past(Limit),
    Binary,
    OpenComment(u32),
}

/// One version of a file, lexed once and shared by every analysis that reads it.
#[derive(Debug)]
pub struct LexedFile {
    source: SourceFile,
    pub tokens: Vec<RawToken>,
    pub comments: Vec<Range<u32>>,
    /// The index of each `#` that starts a line.
    directives: Vec<u32>,
    pub unreadable: Option<Unreadable>,
    /// False if its parts were lexed in another order than that of the text.
    pub(super) is_in_order: bool,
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
        let mut file = Lexer::default().finish(source, |lexer, text| {
            parts
                .iter()
                .for_each(|part| lexer.run(&text[..part.end], part.start, Flags::LINE_START))
        });
        file.is_in_order = parts.is_sorted_by_key(|part| part.start);
        file
    }

    /// Another version of this whole file. The tokens above the first changed line are copied.
    pub fn edited(&self, source: SourceFile) -> LexedFile {
        let difference = self.first_difference(&source);
        let unchanged = &self.tokens[..self.tokens.partition_point(|token| token.end < difference)];
        // No token depends on what follows the start of the next line, unless a stray `\` becomes a splice.
        let is_fixed = |token: &RawToken| token.starts_line() && token.kind != Kind::Stray;
        let Some(kept @ 1..) = unchanged.iter().rposition(is_fixed) else {
            return LexedFile::new(source);
        };
        let start = self.tokens[kept - 1].end;
        Lexer::default().finish(source, |lexer, text| {
            lexer.tokens.reserve(self.tokens.len() + ROOM_FOR_AN_EDIT);
            lexer.tokens.extend(&self.tokens[..kept]);
            lexer.comments.extend(
                self.comments
                    .iter()
                    .take_while(|comment| comment.start < start)
                    .cloned(),
            );
            lexer.directives.extend(
                self.directives
                    .iter()
                    .take_while(|&&index| (index as usize) < kept),
            );
            lexer.run(text, start as usize, Flags::empty());
            // Its indentation is compared with a line that was not read again.
            if let Some(first) = lexer.tokens.get_mut(kept) {
                first.flags = self.tokens[kept].flags;
            }
        })
    }

    /// The index of the token under or just before a cursor. A word wins over the punctuation beside it.
    pub fn token_at(&self, offset: u32) -> Option<usize> {
        let first = self.tokens.partition_point(|token| token.end < offset);
        let touching =
            (first..self.tokens.len()).take_while(|&index| self.tokens[index].start <= offset);
        touching.max_by_key(|&index| {
            let kind = self.tokens[index].kind;
            kind == Kind::Word || kind.is_literal()
        })
    }

    /// As it stands in the file.
    pub fn text_of(&self, token: &RawToken) -> &str {
        &self.text[token.start as usize..token.end as usize]
    }

    /// The end of the logical line that holds this token, as an index.
    pub fn line_end(&self, index: usize) -> usize {
        let rest = &self.tokens[index + 1..];
        index
            + 1
            + rest
                .iter()
                .position(RawToken::starts_line)
                .unwrap_or(rest.len())
    }

    /// The tokens of each directive, without its `#`, whether or not it is active.
    pub fn directives(&self) -> impl Iterator<Item = &[RawToken]> {
        self.directives_from(0).map(|(_, line)| line)
    }

    /// The directives at and after this token, each with the index of its `#`.
    pub(super) fn directives_from(
        &self,
        first: usize,
    ) -> impl Iterator<Item = (usize, &[RawToken])> {
        let later = &self.directives[self
            .directives
            .partition_point(|&index| (index as usize) < first)..];
        later
            .iter()
            .map(|&index| {
                (
                    index as usize,
                    &self.tokens[index as usize + 1..self.line_end(index as usize)],
                )
            })
            .filter(|(_, line)| !line.is_empty())
    }
}

pub(super) fn lex(text: &str) -> Vec<RawToken> {
    let mut lexer = Lexer::default();
    lexer.run(text, 0, Flags::LINE_START);
    lexer.tokens
}

/// In tokens.
const ROOM_FOR_AN_EDIT: usize = 256;
const USUAL_BYTES_PER_TOKEN: usize = 5;

#[derive(Default)]
struct Lexer {
    tokens: Vec<RawToken>,
    comments: Vec<Range<u32>>,
    directives: Vec<u32>,
    unreadable: Option<Unreadable>,
}

static IS_PLAIN_WORD_BYTE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte < 0x80 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

fn is_word_byte(byte: u8) -> bool {
    IS_PLAIN_WORD_BYTE[usize::from(byte)] || byte >= 0x80
}

/// The length of a backslash and line break at the start of `rest`, or 0. Compilers allow blanks between them.
fn splice_length(rest: &[u8]) -> usize {
    if rest.first() != Some(&b'\\') {
        return 0;
    }
    let end = 1 + rest[1..]
        .iter()
        .take_while(|byte| matches!(byte, b' ' | b'\t'))
        .count();
    match rest[end..] {
        [b'\r', b'\n', ..] => end + 2,
        [b'\n' | b'\r', ..] => end + 1,
        _ => 0,
    }
}

impl Lexer {
    /// Lets `lex` at the text, if it is a text that we take.
    fn finish(mut self, source: SourceFile, lex: impl FnOnce(&mut Lexer, &str)) -> LexedFile {
        if source.text.len() > Limit::FileBytes.most() {
            self.unreadable = Some(Unreadable::Past(Limit::FileBytes));
        } else if memchr::memchr(0, source.text.trim_end_matches('\0').as_bytes()).is_some() {
            self.unreadable = Some(Unreadable::Binary);
        } else {
            lex(&mut self, &source.text);
        }
        if self.tokens.len() > Limit::Tokens.most() {
            self = Lexer {
                unreadable: Some(Unreadable::Past(Limit::Tokens)),
                ..Lexer::default()
            };
        }
        let Lexer {
            tokens,
            comments,
            directives,
            unreadable,
        } = self;
        LexedFile {
            source,
            tokens,
            comments,
            directives,
            unreadable,
            is_in_order: true,
        }
    }

    fn run(&mut self, text: &str, mut at: usize, mut flags: Flags) {
        let bytes = text.as_bytes();
        let (mut line_start, mut indent) = (at, 0);
        if self.tokens.is_empty() {
            self.tokens
                .reserve((text.len() - at) / USUAL_BYTES_PER_TOKEN);
        }
        while let Some(&byte) = bytes
            .get(at)
            .filter(|_| self.tokens.len() <= Limit::Tokens.most())
        {
            let rest = &bytes[at..];
            let (kind, length, name) = match byte {
                b' ' | b'\t' | 0x0B | 0x0C | 0x1A | 0 => {
                    (at, flags) = (at + 1, flags | Flags::SPACE_BEFORE);
                    continue;
                }
                b'\n' | b'\r' => {
                    (at, flags) = (at + 1, flags | Flags::SPACE_BEFORE | Flags::LINE_START);
                    line_start = at;
                    continue;
                }
                b'/' if matches!(rest.get(1), Some(b'/' | b'*')) => {
                    (at, flags) = (at + self.comment(text, at), flags | Flags::SPACE_BEFORE);
                    continue;
                }
                b'\\' if splice_length(rest) > 0 => {
                    at += splice_length(rest);
                    continue;
                }
                0x80.. if unicode_blank(&text[at..]) > 0 => {
                    (at, flags) = (at + unicode_blank(&text[at..]), flags | Flags::SPACE_BEFORE);
                    continue;
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | 0x80.. => word(&text[at..]),
                b'0'..=b'9' => (Kind::Number, number_length(rest), Name::empty()),
                b'.' if rest.get(1).is_some_and(u8::is_ascii_digit) => {
                    (Kind::Number, number_length(rest), Name::empty())
                }
                b'"' | b'\'' => {
                    let (kind, length) = quoted(rest);
                    (kind, length, Name::empty())
                }
                _ => match punctuation(rest) {
                    Some((kind, length)) => (kind, length, Name::empty()),
                    None => (Kind::Stray, 1, Name::empty()),
                },
            };
            if flags.contains(Flags::LINE_START) {
                flags.set(Flags::INDENTED, at - line_start > indent);
                indent = at - line_start;
                self.directives
                    .extend((kind == Kind::Hash).then_some(self.tokens.len() as u32));
            }
            self.tokens.push(RawToken {
                kind,
                flags,
                start: at as u32,
                end: (at + length) as u32,
                name,
            });
            flags = Flags::empty();
            at += length;
        }
    }

    /// Returns the comment's length.
    fn comment(&mut self, text: &str, start: usize) -> usize {
        let bytes = text.as_bytes();
        let mut end = start + 2;
        if bytes[start + 1] == b'*' {
            let closed = memchr::memmem::find(&bytes[end..], b"*/").map(|at| end + at + 2);
            self.unreadable = closed
                .is_none()
                .then_some(Unreadable::OpenComment(start as u32));
            end = closed.unwrap_or(text.len());
        } else {
            loop {
                end += memchr::memchr3(b'\n', b'\r', b'\\', &bytes[end..])
                    .unwrap_or(bytes.len() - end);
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

/// A token's kind, length and name.
type Lexeme = (Kind, usize, Name);

#[inline]
fn word(rest: &str) -> Lexeme {
    let length = plain_word_length(rest.as_bytes());
    match rest.as_bytes().get(length) {
        Some(b'\\' | 0x80..) => {
            let text = &rest[..word_length(rest)];
            (Kind::Word, text.len(), Name::new(&without_splices(text)))
        }
        _ => (Kind::Word, length, Name::new(&rest[..length])),
    }
}

fn plain_word_length(rest: &[u8]) -> usize {
    rest.iter()
        .position(|&byte| !IS_PLAIN_WORD_BYTE[usize::from(byte)])
        .unwrap_or(rest.len())
}

fn word_length(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let mut length = 0;
    loop {
        length += plain_word_length(&bytes[length..]);
        let splice = splice_length(&bytes[length..]);
        match bytes.get(length) {
            Some(0x80..) if unicode_blank(&rest[length..]) == 0 => {
                length += rest[length..].chars().next().map_or(1, char::len_utf8)
            }
            Some(b'\\')
                if splice > 0
                    && bytes
                        .get(length + splice)
                        .is_some_and(|&byte| is_word_byte(byte)) =>
            {
                length += splice
            }
            _ => return length,
        }
    }
}

pub(super) fn without_splices(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.replace("\\\r\n", "").replace("\\\n", ""))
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
                    && !matches!(
                        after.first(),
                        Some(b'x' | b'y' | b'z' | b'w' | b'r' | b'g' | b'b' | b'a')
                    )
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

fn punctuation(rest: &[u8]) -> Option<(Kind, usize)> {
    let may_be_longer = matches!(
        rest.get(1),
        Some(b'=' | b'#' | b':' | b'+' | b'-' | b'<' | b'>' | b'&' | b'|' | b'^' | b'.')
    );
    let of_length = |length: usize| Some((Kind::punctuation(rest.get(..length)?)?, length));
    let longer = may_be_longer
        .then(|| of_length(3).or_else(|| of_length(2)))
        .flatten();
    longer.or_else(|| Some((Kind::of_byte(rest[0])?, 1)))
}
