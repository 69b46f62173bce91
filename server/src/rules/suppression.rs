//! Comments that silence rules: `// shaderlens-ignore: rule` on the line, or `-ignore-next-line` above it.

use super::{Diagnostic, Fix};
use crate::source::{SourceFile, Span};

const MARK: &str = "shaderlens-ignore";
const NEXT_LINE: &str = "-next-line";

/// What follows the mark in a comment on this line.
fn after_mark(file: &SourceFile, line: u32) -> Option<&str> {
    let (before, after) = file.line(line).split_once(MARK)?;
    (before.contains("//") || before.contains("/*")).then_some(after)
}

/// A mark without a list silences every rule.
fn names(list: &str, rule: &str) -> bool {
    let Some(list) = list.trim_start().strip_prefix(':') else {
        return true;
    };
    list.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-')
        .any(|name| name == rule)
}

pub(super) fn has_marks(file: &SourceFile) -> bool {
    file.text.contains(MARK)
}

pub(super) fn is_silenced(file: &SourceFile, diagnostic: &Diagnostic) -> bool {
    let line = file.line_of(diagnostic.span.start);
    let here = after_mark(file, line).filter(|rest| !rest.starts_with(NEXT_LINE));
    let above = line
        .checked_sub(1)
        .and_then(|line| after_mark(file, line)?.strip_prefix(NEXT_LINE));
    here.into_iter()
        .chain(above)
        .any(|list| names(list, diagnostic.rule.name))
}

pub fn silencing_fix(file: &SourceFile, diagnostic: &Diagnostic) -> Option<Fix> {
    let (line, rule) = (file.line_of(diagnostic.span.start), diagnostic.rule.name);
    let title = format!("Silence `{rule}` on this line");
    let at = |offset: u32| Span {
        start: offset,
        end: offset,
        ..diagnostic.span
    };
    let above = line.checked_sub(1).map_or("", |line| file.line(line));
    if let Some(found) = above.find(&format!("{MARK}{NEXT_LINE}:")) {
        let list_start =
            file.line_start(line - 1) as usize + found + MARK.len() + NEXT_LINE.len() + 1;
        return Some(Fix::new(title, at(list_start as u32), format!(" {rule},")));
    }
    let text = file.line(line);
    let indent = &text[..text.len() - text.trim_start().len()];
    // A comment would end a macro's definition early.
    (!above.ends_with('\\')).then(|| {
        Fix::new(
            title,
            at(file.line_start(line)),
            format!("{indent}// {MARK}{NEXT_LINE}: {rule}{}", file.line_break()),
        )
    })
}
