//! Comments that silence rules: `// shaderlens-ignore: rule` on the line, or `-ignore-next-line` above it.

use rustc_hash::FxHashMap;

use super::{Diagnostic, Fix};
use crate::preprocess::LexedFile;
use crate::source::{FileId, SourceFile, Span};

const MARK: &str = "shaderlens-ignore";
const NEXT_LINE: &str = "-next-line";

pub(super) fn drop_silenced<'a>(
    file_of: &dyn Fn(FileId) -> &'a LexedFile,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut has_marks: FxHashMap<FileId, bool> = FxHashMap::default();
    diagnostics.retain(|diagnostic| {
        let file = file_of(diagnostic.span.file);
        let has_marks = has_marks.entry(diagnostic.span.file).or_insert_with(|| {
            memchr::memmem::find(file.text.as_bytes(), MARK.as_bytes()).is_some()
        });
        !(*has_marks && is_silenced(file, diagnostic))
    });
}

fn is_silenced(file: &SourceFile, diagnostic: &Diagnostic) -> bool {
    let line = file.line_of(diagnostic.span.start);
    let here = after_mark(file, line).filter(|rest| !rest.starts_with(NEXT_LINE));
    let above = line
        .checked_sub(1)
        .and_then(|line| after_mark(file, line)?.strip_prefix(NEXT_LINE));
    here.into_iter()
        .chain(above)
        .any(|list| names(list, diagnostic.rule.name))
}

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
    let mut names = list.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
    names.any(|name| name == rule)
}

pub fn silencing_fix(file: &SourceFile, diagnostic: &Diagnostic) -> Option<Fix> {
    let line = file.line_of(diagnostic.span.start);
    let rule = diagnostic.rule.name;
    let title = format!("Silence `{rule}` on this line");
    let at = |offset: u32| Span {
        start: offset,
        end: offset,
        ..diagnostic.span
    };
    let mark = format!("{MARK}{NEXT_LINE}:");
    let above = line.checked_sub(1).map_or("", |line| file.line(line));
    if let Some(found) = above.find(&mark) {
        let list_start = file.line_start(line - 1) + (found + mark.len()) as u32;
        return Some(Fix::new(title, at(list_start), format!(" {rule},")));
    }
    // A comment would end a macro's definition early.
    if above.ends_with('\\') {
        return None;
    }
    let text = file.line(line);
    // GLSL ES allows nothing above its `#version`.
    if text.starts_with("#version") {
        let has_room = !text.contains(['/', '\\']);
        let comment = format!(" // {MARK}: {rule}");
        return has_room.then(|| Fix::new(title, at(text.len() as u32), comment));
    }
    let indent = &text[..text.len() - text.trim_start().len()];
    let comment = format!("{indent}// {mark} {rule}{}", file.line_break());
    Some(Fix::new(title, at(file.line_start(line)), comment))
}
