//! Hover and completion in the strings of a root signature.
//!
//! They go by the text alone, since a header defines the macro long before any attribute uses it.

use std::ops::Range;

use super::doc::Link;
use crate::dialect::Language;
use crate::ide::doc::Doc;
use crate::preprocess::{Kind, LexedFile, RawToken};
use crate::reflect::root_signature::{Text, role_at_end};
use crate::source::FileId;
use crate::tables::root_signature::{self as table, Role, RootWord};

/// The word at a cursor.
pub(super) struct Spot {
    pub range: Range<u32>,
    /// That of the clause around it.
    pub role: Role,
}

fn is_word_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// A quote that is not closed yet is a stray token.
fn is_string(file: &LexedFile, token: &RawToken) -> bool {
    matches!(token.kind, Kind::String | Kind::Stray) && file.text_of(token).starts_with('"')
}

pub(super) fn spot_at(file: &LexedFile, offset: u32) -> Option<Spot> {
    let above = &file.tokens[..file.tokens.partition_point(|token| token.start < offset)];
    let is_inside = |last: &&RawToken| {
        is_string(file, last)
            && (offset < last.end || last.kind == Kind::Stray && offset == last.end)
    };
    above.last().filter(is_inside)?;

    // A macro between two strings adds whole clauses.
    let is_part = |token: &RawToken| {
        is_string(file, token) || token.kind == Kind::Word && !token.starts_line()
    };
    let start = above
        .iter()
        .rposition(|token| !is_part(token))
        .map_or(0, |before| before + 1);
    let mut text = Text::default();
    for token in above[start..].iter().filter(|token| is_string(file, token)) {
        text.push_spelled(file, token.span(FileId::ROOT));
    }

    let typed = &text.text[..text.length_before(offset)];
    let before_word = typed.trim_end_matches(is_word_letter);
    let is_attributes = above[..start]
        .iter()
        .rev()
        .take(2)
        .any(|token| token.name.eq_ignore_ascii_case("RootSignature"));
    let starts_with_clause = text.text.split_once('(').is_some_and(|(first, _)| {
        table::find(Role::Signature, first.trim_matches([',', ' '])).is_some()
    });
    let role = role_at_end(before_word.trim_start_matches([',', ' ']))
        .filter(|_| is_attributes || starts_with_clause)?;

    let after = &file.text[offset as usize..];
    let rest = after.len() - after.trim_start_matches(is_word_letter).len();
    Some(Spot {
        range: offset.checked_sub((typed.len() - before_word.len()) as u32)?..offset + rest as u32,
        role,
    })
}

pub(super) fn hover(file: &LexedFile, offset: u32) -> Option<(Range<u32>, Doc)> {
    let Spot { range, role } = spot_at(file, offset)?;
    let word = table::find(
        role,
        file.text.get(range.start as usize..range.end as usize)?,
    )?;
    Some((range, describe(word)))
}

pub(super) fn describe(word: &RootWord) -> Doc {
    let page = "https://learn.microsoft.com/en-us/windows/win32/direct3d12/specifying-root-signatures-in-hlsl";
    Doc::code(Language::Hlsl, word.name)
        .text(word.summary)
        .links([Link::new("Root signatures in HLSL", page)])
}
