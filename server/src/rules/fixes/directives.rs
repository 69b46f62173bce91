//! Fixes that add a line among the directives at the top of a file.

use super::Fix;
use crate::dialect::{Api, Compiler};
use crate::preprocess::{LexedFile, RawToken};
use crate::source::{FileId, Name, Span};
use crate::tables::directives::DirectiveKind;
use crate::tables::extensions::{self, Tags};
use crate::unit::Unit;

/// Adds an `#extension` line below the `#version`, or at the top of a header.
pub fn extension_fix(unit: &Unit, file: FileId, extension: Name) -> Fix {
    let directive = requiring(extension);
    let version = unit
        .version_directive()
        .filter(|version| version.file == file);
    let (place, text) = match version {
        Some(version) => line_below(unit.file(file), version, &directive),
        None => line_at_top(unit.file(file), file, &directive),
    };
    Fix::new(format!("Add `{directive}`"), place, text).harmless()
}

/// Adds an `#include` line below those that stand above a use.
pub fn include_fix(unit: &Unit, used: Span, path: &str) -> Fix {
    let directive = format!("#include \"{path}\"");
    let kinds = [
        DirectiveKind::Version,
        DirectiveKind::Extension,
        DirectiveKind::Include,
    ];
    let file = unit.file(used.file);
    let mut lines = directive.clone();
    if lacks_include_extension(unit)
        && let Some(extension) = extensions::for_includes()
    {
        lines.insert_str(0, &format!("{}{}", requiring(extension), file.line_break()));
    }
    let (place, text) = line_below_directives(file, used, &kinds, &lines);
    Fix::new(format!("Add `{directive}`"), place, text).harmless()
}

fn requiring(extension: Name) -> String {
    format!("#extension {extension} : require")
}

/// glslang wants one. An OpenGL program that handles `#include` itself would hand the line to a driver that refuses it.
fn lacks_include_extension(unit: &Unit) -> bool {
    let dialect = unit.dialect();
    let may_be_glslang = match dialect.stated().compiler {
        Some(compiler) => compiler == Compiler::Glslang,
        None => unit.target().assumed_api() == Api::Vulkan,
    };
    let has_includes = unit.notes().any(|notes| !notes.includes.is_empty());
    may_be_glslang
        && dialect.version().is_some()
        && !has_includes
        && !extensions::enables_any(dialect, Tags::Includes)
}

/// The edit that adds a line below the last of these directives before the file's code, where `used` sees it in every branch.
pub(in crate::rules) fn line_below_directives(
    file: &LexedFile,
    used: Span,
    kinds: &[DirectiveKind],
    line: &str,
) -> (Span, String) {
    let leading = leading_directives(file);
    let above: Vec<&[RawToken]> = file
        .directives()
        .take_while(|words| words[0].start < used.start)
        .collect();
    let depths = depths_after(&above);
    // The conditionals that are still open at the use, such as a header's guard, hold the new line too.
    let lowest_from = |index: usize| depths[index..].iter().min().copied();
    let is_wanted = |words: &&[RawToken]| kind_of(words).is_some_and(|kind| kinds.contains(&kind));
    let last_wanted = above.iter().take(leading).rposition(is_wanted);
    let Some(mut index) = last_wanted.or_else(|| end_of_opening(&above)) else {
        return line_at_top(file, used.file, line);
    };
    while Some(depths[index]) != lowest_from(index) {
        index += 1;
    }
    let last_word = above[index][above[index].len() - 1];
    line_below(file, last_word.span(used.file), line)
}

fn kind_of(words: &[RawToken]) -> Option<DirectiveKind> {
    DirectiveKind::named(&words[0].name)
}

/// How many stand before the first line of code.
fn leading_directives(file: &LexedFile) -> usize {
    let code = file
        .tokens
        .iter()
        .find(|token| token.starts_line() && !token.starts_directive());
    let is_above_code = |words: &&[RawToken]| code.is_none_or(|code| words[0].start < code.start);
    file.directives().take_while(is_above_code).count()
}

/// How many conditionals are open after each.
fn depths_after(directives: &[&[RawToken]]) -> Vec<i32> {
    let mut depth = 0;
    let step = |words: &&[RawToken]| {
        match kind_of(words) {
            Some(kind) if kind.opens_conditional() => depth += 1,
            Some(DirectiveKind::Endif) => depth -= 1,
            _ => {}
        }
        depth
    };
    directives.iter().map(step).collect()
}

/// The last directive of a header's guard or `#pragma once`.
fn end_of_opening(directives: &[&[RawToken]]) -> Option<usize> {
    match directives {
        [[pragma, once], ..] if pragma.name == "pragma" && once.name == "once" => Some(0),
        [[test, tested], [_, defined, ..], ..]
            if test.name == "ifndef" && tested.name == defined.name =>
        {
            Some(1)
        }
        _ => None,
    }
}

/// After the line that this span ends in, and after any comment that starts on it.
fn line_below(file: &LexedFile, span: Span, line: &str) -> (Span, String) {
    let end_of_line = |offset: u32| {
        let number = file.line_of(offset);
        file.line_start(number) + file.line(number).len() as u32
    };
    let mut end = end_of_line(span.end);
    for comment in &file.comments {
        if comment.start < end && end < comment.end {
            end = end_of_line(comment.end);
        }
    }
    let place = Span {
        start: end,
        end,
        ..span
    };
    (place, format!("{}{line}", file.line_break()))
}

/// Before the first token, so that a licence or a comment of flags stays first.
fn line_at_top(source: &LexedFile, file: FileId, line: &str) -> (Span, String) {
    let first = source.tokens.first().map_or(0, |token| token.start);
    let place = Span {
        file,
        start: first,
        end: first,
    };
    (place, format!("{line}{}", source.line_break()))
}
