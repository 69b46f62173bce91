//! Pieces that several fixes are made of.

use crate::preprocess::{Kind, LexedFile, RawToken};
use crate::rules::Fix;
use crate::source::{FileId, Name, Span};
use crate::unit::Unit;

/// How far the `(` may be from a name that has template arguments.
const LONGEST_TEMPLATE_ARGUMENTS: usize = 32;

fn tokens_from(file: &LexedFile, offset: u32) -> &[RawToken] {
    &file.tokens[file.tokens.partition_point(|token| token.start < offset)..]
}

/// The arguments of the call whose name ends at `name`, as written, and the span from its name to its `)`.
pub fn call_arguments(file: &LexedFile, name: Span) -> Option<(Vec<Span>, Span)> {
    let after = tokens_from(file, name.end);
    let open = match after.first()?.kind {
        Kind::OpenParen => 0,
        Kind::Less => {
            let mut near = after.iter().take(LONGEST_TEMPLATE_ARGUMENTS);
            near.position(|token| token.kind == Kind::OpenParen)?
        }
        _ => return None,
    };
    let mut arguments = Vec::new();
    let mut current: Option<Span> = None;
    let mut depth = 0;
    for token in &after[open + 1..] {
        let span = token.span(name.file);
        match token.kind {
            Kind::Semicolon | Kind::Hash => return None,
            Kind::Comma | Kind::CloseParen if depth == 0 => {
                if let Some(argument) = current.take() {
                    arguments.push(argument);
                }
                if token.kind == Kind::CloseParen {
                    return Some((arguments, name.join(span)));
                }
                continue;
            }
            Kind::OpenParen | Kind::OpenBracket | Kind::OpenBrace => depth += 1,
            Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace => depth -= 1,
            _ => {}
        }
        current = Some(current.map_or(span, |current| current.join(span)));
    }
    None
}

/// The expression's text, in brackets unless it binds as tightly as a name.
pub fn tight(file: &LexedFile, expression: Span) -> String {
    let text = file.text.get(expression.range()).unwrap_or("");
    let mut is_tight = !text.starts_with('(');
    let mut depth = 0;
    for token in tokens_from(file, expression.start)
        .iter()
        .take_while(|token| token.end <= expression.end)
    {
        match token.kind {
            Kind::OpenParen | Kind::OpenBracket => depth += 1,
            Kind::CloseParen | Kind::CloseBracket => depth -= 1,
            Kind::Word | Kind::Dot | Kind::Scope => {}
            _ => is_tight &= depth > 0,
        }
    }
    if is_tight {
        text.into()
    } else {
        format!("({text})")
    }
}

/// Adds an `#extension` line below the `#version`, or at the top of a header.
pub fn extension_fix(unit: &Unit, file: FileId, extension: Name) -> Fix {
    let source = unit.file(file);
    let directive = format!("#extension {extension} : require");
    let title = format!("Add `{directive}`");
    let line_break = source.line_break();
    let at = |offset: u32| Span {
        file,
        start: offset,
        end: offset,
    };
    let Some(version) = unit
        .version_directive()
        .filter(|version| version.file == file)
    else {
        return Fix::new(title, at(0), format!("{directive}{line_break}"));
    };
    let line = source.line_of(version.end);
    let end_of_line = source.line_start(line) + source.line(line).len() as u32;
    Fix::new(title, at(end_of_line), format!("{line_break}{directive}"))
}

/// The text with every fix applied that touches no earlier one, and how many those were.
pub fn apply_fixes<'a>(text: &str, fixes: impl IntoIterator<Item = &'a Fix>) -> (String, usize) {
    let mut edits: Vec<&(Span, String)> = Vec::new();
    let mut applied = 0;
    for fix in fixes {
        let is_taken = |new: Span| {
            edits
                .iter()
                .any(|(old, _)| new.start <= old.end && old.start <= new.end)
        };
        if !fix.edits.iter().any(|&(span, _)| is_taken(span)) {
            edits.extend(&fix.edits);
            applied += 1;
        }
    }
    edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    let mut fixed = text.to_owned();
    for (span, new) in edits {
        fixed.replace_range(span.range(), new);
    }
    (fixed, applied)
}
