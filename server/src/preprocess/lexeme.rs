//! How far one token reaches.

use std::borrow::Cow;

use super::Kind;
use crate::source::Name;

/// They end a number after its `.`, as in `3.xx`.
const SWIZZLE_LETTERS: &[u8] = b"xyzwrgba";
/// In bytes, with its opening quote. An apostrophe that is not closed by then is prose.
const LONGEST_CHARACTER: usize = 5;

static IS_PLAIN_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 0x80 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

/// A token without its place.
pub(super) struct Lexeme {
    pub kind: Kind,
    pub length: usize,
    pub name: Name,
}

impl Lexeme {
    /// `rest` starts with neither a blank nor a comment.
    #[inline]
    pub fn first_of(rest: &str) -> Lexeme {
        let bytes = rest.as_bytes();
        match bytes {
            [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | 0x80..=0xFF, ..] => Lexeme::word(rest),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                Lexeme::nameless(Kind::Number, number_length(bytes))
            }
            [b'"', ..] => Lexeme::quoted(Kind::String, bytes),
            [b'\'', ..] => Lexeme::quoted(Kind::Character, bytes),
            _ => match Kind::punctuation(bytes) {
                Some((kind, length)) => Lexeme::nameless(kind, length),
                None => Lexeme::nameless(Kind::Stray, 1),
            },
        }
    }

    fn nameless(kind: Kind, length: usize) -> Lexeme {
        let name = Name::empty();
        Lexeme { kind, length, name }
    }

    #[inline]
    fn word(rest: &str) -> Lexeme {
        let mut length = plain_word_length(rest.as_bytes());
        let may_go_on = matches!(rest.as_bytes().get(length), Some(b'\\' | 0x80..));
        let name = if may_go_on {
            length = word_length(rest);
            Name::new(&without_splices(&rest[..length]))
        } else {
            Name::new(&rest[..length])
        };
        let kind = Kind::Word;
        Lexeme { kind, length, name }
    }

    /// A quote that its line does not close is a stray character, as in `#error don't`.
    fn quoted(kind: Kind, rest: &[u8]) -> Lexeme {
        let quote = rest[0];
        let mut length = 1;
        while let Some(&byte) = rest.get(length) {
            match byte {
                b'\n' | b'\r' => break,
                b'\\' => length += splice_length(&rest[length..]).max(2),
                _ if byte == quote => return Lexeme::nameless(kind, length + 1),
                _ if kind == Kind::Character && length > LONGEST_CHARACTER => break,
                _ => length += 1,
            }
        }
        Lexeme::nameless(Kind::Stray, 1)
    }
}

/// The length of a backslash and line break at the start of `rest`, or 0. Compilers allow blanks between them.
pub(super) fn splice_length(rest: &[u8]) -> usize {
    let Some(after) = rest.strip_prefix(b"\\") else {
        return 0;
    };
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
    let line_end = 1 + after.iter().take_while(is_blank).count();
    match rest[line_end..] {
        [b'\r', b'\n', ..] => line_end + 2,
        [b'\n' | b'\r', ..] => line_end + 1,
        _ => 0,
    }
}

pub(super) fn without_splices(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.replace("\\\r\n", "").replace("\\\n", ""))
}

/// The length of a byte order mark or a no-break space, as pasted text brings them, or 0.
pub(super) fn unicode_blank_length(rest: &str) -> usize {
    match rest.chars().next() {
        Some(first) if first.is_whitespace() || first == '\u{FEFF}' => first.len_utf8(),
        _ => 0,
    }
}

fn is_word_byte(byte: u8) -> bool {
    IS_PLAIN_WORD_BYTE[usize::from(byte)] || !byte.is_ascii()
}

fn plain_word_length(rest: &[u8]) -> usize {
    rest.iter()
        .position(|&byte| !IS_PLAIN_WORD_BYTE[usize::from(byte)])
        .unwrap_or(rest.len())
}

/// Of a word that may hold splices and letters outside ASCII.
fn word_length(rest: &str) -> usize {
    let mut length = 0;
    loop {
        length += plain_word_length(&rest.as_bytes()[length..]);
        match continuation_length(&rest[length..]) {
            0 => return length,
            more => length += more,
        }
    }
}

/// The length of the splice or the letter outside ASCII by which a word goes on, or 0.
fn continuation_length(rest: &str) -> usize {
    let Some(first) = rest.chars().next() else {
        return 0;
    };
    if !first.is_ascii() && unicode_blank_length(rest) == 0 {
        return first.len_utf8();
    }
    let splice = splice_length(rest.as_bytes());
    match rest.as_bytes().get(splice) {
        Some(&next) if is_word_byte(next) => splice,
        _ => 0,
    }
}

/// As C's preprocessing number, except that it ends before a swizzle, as in `1.0.xxx` and `3.xx`.
fn number_length(rest: &[u8]) -> usize {
    let is_hexadecimal = matches!(rest, [b'0', b'x' | b'X', ..]);
    for (index, &byte) in rest.iter().enumerate() {
        let before = &rest[..index];
        let after = &rest[index + 1..];
        let continues = match byte {
            b'.' => !before.contains(&b'.') && !starts_with_swizzle(after),
            b'+' | b'-' if is_hexadecimal => matches!(before, [.., b'p' | b'P']),
            b'+' | b'-' => matches!(before, [.., b'e' | b'E']),
            b'#' => before.ends_with(b".") && after.starts_with(b"INF"),
            _ => byte.is_ascii_alphanumeric() || byte == b'_',
        };
        if !continues {
            return index;
        }
    }
    rest.len()
}

fn starts_with_swizzle(rest: &[u8]) -> bool {
    rest.first()
        .is_some_and(|first| SWIZZLE_LETTERS.contains(first))
}
