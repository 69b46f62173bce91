//! Tells the files that only have a shader's suffix: Godot's `.mesh`, F#'s `.fs`, a build tool's `.task`.

use super::evidence::Evidence;
use super::file_names::{Suffix, suffix_of};
use crate::dialect::Language;
use crate::preprocess::{Kind, LexedFile, RawToken, Unreadable};
use crate::tables::numeric;

/// A shader ends at least one of this many lines with `;`.
const LINES_FOR_A_STATEMENT: usize = 10;

pub fn is_foreign(file: &LexedFile) -> bool {
    if !matches!(suffix_of(&file.path), Some(Suffix::Stage(_))) && !has_short_suffix(file) {
        return false;
    }
    match file.unreadable {
        Some(Unreadable::Binary) => true,
        Some(Unreadable::Past(_)) => file.text.contains('\0'),
        _ => !file.tokens.is_empty() && !reads_like_a_shader(file),
    }
}

/// `.fx` is many things, and `.hlsl` is one.
fn has_short_suffix(file: &LexedFile) -> bool {
    file.path
        .extension()
        .is_some_and(|suffix| suffix.len() <= 2)
}

fn reads_like_a_shader(file: &LexedFile) -> bool {
    let evidence = Evidence::of(file);
    let is_of_c = |line: &[RawToken]| {
        line.first()
            .is_some_and(|word| word.name == "include" || word.name == "define")
    };
    if evidence.has_version
        || file.directives().any(is_of_c)
        || file.tokens.windows(3).any(starts_a_declaration)
    {
        return true;
    }
    let ends_a_line = |pair: &&[RawToken]| pair[0].kind == Kind::Semicolon && pair[1].starts_line();
    let statements = file.tokens.windows(2).filter(ends_a_line).count();
    let lines = file
        .tokens
        .iter()
        .filter(|token| token.starts_line())
        .count();
    evidence.hlsl_words + evidence.glsl_words > 0 && statements * LINES_FOR_A_STATEMENT >= lines
}

/// `void main(`, or `vec3 up =`, at the start of a line.
fn starts_a_declaration(tokens: &[RawToken]) -> bool {
    let [ty, name, next] = tokens else {
        return false;
    };
    let is_type = || {
        ty.name == "void"
            || Language::BOTH
                .into_iter()
                .any(|language| numeric::named(language, ty.name).is_some())
    };
    ty.starts_line()
        && name.kind == Kind::Word
        && matches!(next.kind, Kind::OpenParen | Kind::Assign | Kind::Semicolon)
        && is_type()
}
