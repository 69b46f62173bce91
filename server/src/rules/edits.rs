//! Pieces that several fixes are made of.

use super::Fix;
use crate::preprocess::{Kind, LexedFile, RawToken};
use crate::source::{FileId, Name, Span};
use crate::unit::Unit;

/// The arguments of the call whose name ends at `name`, as written, and the span from its name to its `)`.
pub fn call_arguments(file: &LexedFile, name: Span) -> Option<(Vec<Span>, Span)> {
    let after = &file.tokens[file.tokens.partition_point(|token| token.start < name.end)..];
    let open = match after.first()?.kind {
        Kind::Less => after
            .iter()
            .take(32)
            .position(|token| token.kind == Kind::OpenParen)?,
        kind => (kind == Kind::OpenParen).then_some(0)?,
    };
    let (mut arguments, mut current, mut depth) = (Vec::new(), None::<Span>, 0);
    for token in &after[open + 1..] {
        let span = token.span(name.file);
        match token.kind {
            Kind::Semicolon | Kind::Hash => return None,
            Kind::Comma | Kind::CloseParen if depth == 0 => {
                arguments.extend(current.take());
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
pub(super) fn tight(unit: &Unit, expression: Span) -> String {
    let tokens = &unit.file(expression.file).tokens;
    let inside = tokens[tokens.partition_point(|token| token.start < expression.start)..]
        .iter()
        .take_while(|token| token.end <= expression.end);
    let (mut depth, mut is_tight) = (0, !unit.text(expression).starts_with('('));
    for RawToken { kind, .. } in inside {
        depth += i32::from(matches!(kind, Kind::OpenParen | Kind::OpenBracket))
            - i32::from(matches!(kind, Kind::CloseParen | Kind::CloseBracket));
        is_tight &= depth > 0
            || matches!(
                kind,
                Kind::Word | Kind::Dot | Kind::Scope | Kind::CloseParen | Kind::CloseBracket
            );
    }
    if is_tight {
        unit.text(expression).into()
    } else {
        format!("({})", unit.text(expression))
    }
}

/// Adds an `#extension` line below the `#version`, or at the top of a header.
pub fn extension_fix(unit: &Unit, file: FileId, extension: Name) -> Fix {
    let source = unit.file(file);
    let version = unit
        .notes()
        .find_map(|notes| notes.version)
        .filter(|version| version.file == file);
    let (directive, line_break) = (
        format!("#extension {extension} : require"),
        source.line_break(),
    );
    let title = format!("Add `{directive}`");
    let at = |offset: u32| Span {
        file,
        start: offset,
        end: offset,
    };
    match version.map(|version| source.line_of(version.end)) {
        Some(line) => Fix::new(
            title,
            at(source.line_start(line) + source.line(line).len() as u32),
            format!("{line_break}{directive}"),
        ),
        None => Fix::new(title, at(0), format!("{directive}{line_break}")),
    }
}

/// The text with every fix applied that touches no earlier one, and how many those were.
pub fn apply_fixes<'a>(text: &str, fixes: impl IntoIterator<Item = &'a Fix>) -> (String, usize) {
    let (mut edits, mut applied) = (Vec::<&(Span, String)>::new(), 0);
    for fix in fixes {
        if !fix.edits.iter().any(|(new, _)| {
            edits
                .iter()
                .any(|(old, _)| new.start <= old.end && old.start <= new.end)
        }) {
            edits.extend(&fix.edits);
            applied += 1;
        }
    }
    edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    let mut fixed = text.to_owned();
    edits
        .iter()
        .for_each(|(span, new)| fixed.replace_range(span.range(), new));
    (fixed, applied)
}
