//! Tokens. Each keeps where it was spelled, and where the user wrote what produced it.

use std::ops::Range;

use crate::source::{FileId, Name, Span};

macro_rules! token_kinds {
    ($($kind:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind { Word, Number, String, Character, Stray, End, $($kind),* }

        impl Kind {
            /// The spelling of punctuation.
            pub fn text(self) -> &'static str {
                match self { $(Kind::$kind => $text,)* _ => "" }
            }

            pub(super) fn of_byte(byte: u8) -> Option<Kind> {
                static KINDS: [Option<Kind>; 256] = {
                    let mut kinds = [None; 256];
                    $(if let [byte] = $text.as_bytes() { kinds[*byte as usize] = Some(Kind::$kind); })*
                    kinds
                };
                KINDS[usize::from(byte)]
            }

            pub(super) fn punctuation(text: &[u8]) -> Option<Kind> {
                $(if text == $text.as_bytes() { return Some(Kind::$kind); })*
                None
            }
        }
    };
}

token_kinds! {
    OpenParen "(" CloseParen ")" Comma "," Semicolon ";" Dot "." Assign "=" OpenBrace "{" CloseBrace "}"
    OpenBracket "[" CloseBracket "]" Star "*" Plus "+" Minus "-" Slash "/" Less "<" Greater ">" Hash "#"
    Colon ":" Question "?" Bang "!" Tilde "~" Percent "%" Ampersand "&" Bar "|" Caret "^"
    Paste "##" Scope "::" Increment "++" Decrement "--" ShiftLeft "<<" ShiftRight ">>" LessEqual "<="
    GreaterEqual ">=" Equal "==" NotEqual "!=" And "&&" Or "||" Xor "^^" PlusAssign "+=" MinusAssign "-="
    StarAssign "*=" SlashAssign "/=" PercentAssign "%=" AmpersandAssign "&=" BarAssign "|=" CaretAssign "^="
    ShiftLeftAssign "<<=" ShiftRightAssign ">>=" Ellipsis "..."
}

impl Kind {
    /// Whether its text is neither a name nor fixed: a number, a string, a character or stray text.
    pub fn is_literal(self) -> bool {
        matches!(
            self,
            Kind::Number | Kind::String | Kind::Character | Kind::Stray
        )
    }

    /// How tightly a binary operator binds, from 1.
    pub fn precedence(self) -> Option<u8> {
        Some(match self {
            Kind::Or => 1,
            Kind::Xor => 2,
            Kind::And => 3,
            Kind::Bar => 4,
            Kind::Caret => 5,
            Kind::Ampersand => 6,
            Kind::Equal | Kind::NotEqual => 7,
            Kind::Less | Kind::Greater | Kind::LessEqual | Kind::GreaterEqual => 8,
            Kind::ShiftLeft | Kind::ShiftRight => 9,
            Kind::Plus | Kind::Minus => 10,
            Kind::Star | Kind::Slash | Kind::Percent => 11,
            _ => return None,
        })
    }

    /// The operator inside a compound assignment: `+` for `+=`.
    pub fn compounded(self) -> Option<Kind> {
        Some(match self {
            Kind::PlusAssign => Kind::Plus,
            Kind::MinusAssign => Kind::Minus,
            Kind::StarAssign => Kind::Star,
            Kind::SlashAssign => Kind::Slash,
            Kind::PercentAssign => Kind::Percent,
            Kind::AmpersandAssign => Kind::Ampersand,
            Kind::BarAssign => Kind::Bar,
            Kind::CaretAssign => Kind::Caret,
            Kind::ShiftLeftAssign => Kind::ShiftLeft,
            Kind::ShiftRightAssign => Kind::ShiftRight,
            _ => return None,
        })
    }

    /// Applies a binary operator to integers. `None` for a division by zero.
    pub fn fold(self, left: i64, right: i64) -> Option<i64> {
        Some(match self {
            Kind::Plus => left.wrapping_add(right),
            Kind::Minus => left.wrapping_sub(right),
            Kind::Star => left.wrapping_mul(right),
            Kind::Slash => left.checked_div(right)?,
            Kind::Percent => left.checked_rem(right)?,
            Kind::ShiftLeft => left.wrapping_shl(right as u32),
            Kind::ShiftRight => left.wrapping_shr(right as u32),
            Kind::Ampersand => left & right,
            Kind::Bar => left | right,
            Kind::Caret => left ^ right,
            Kind::And => (left != 0 && right != 0).into(),
            Kind::Or => (left != 0 || right != 0).into(),
            Kind::Xor => ((left != 0) != (right != 0)).into(),
            _ => self.compare(left, right)?.into(),
        })
    }

    pub fn compare<T: PartialOrd>(self, left: T, right: T) -> Option<bool> {
        Some(match self {
            Kind::Equal => left == right,
            Kind::NotEqual => left != right,
            Kind::Less => left < right,
            Kind::Greater => left > right,
            Kind::LessEqual => left <= right,
            Kind::GreaterEqual => left >= right,
            _ => return None,
        })
    }
}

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
}

impl RawToken {
    pub fn span(&self, file: FileId) -> Span {
        Span {
            file,
            start: self.start,
            end: self.end,
        }
    }

    pub fn in_file(&self, file: FileId) -> Token {
        let (kind, flags, name) = (self.kind, self.flags, self.name);
        Token {
            kind,
            flags,
            name,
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

    /// Whether it stands for a macro call that is already reported.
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
        let would_merge = token.kind == Kind::Word
            && text.ends_with(|last: char| last.is_alphanumeric() || last == '_');
        if !text.is_empty()
            && (would_merge
                || token
                    .flags
                    .intersects(Flags::SPACE_BEFORE | Flags::LINE_START))
        {
            text.push(' ');
        }
        text += own_text.as_ref();
    }
    text
}
