//! The comment that documents a declaration.

use std::ops::Range;

use super::shortened;
use crate::ide::meaning::Reader;
use crate::preprocess::LexedFile;
use crate::project::is_flags_comment;
use crate::source::Span;

impl Reader<'_> {
    /// The prose of the comments right above a declaration, or else of the one after it on its line.
    pub fn comment(&self, declaration: Span) -> String {
        let file = self.unit.file(declaration.file);
        let mut lines: Vec<&str> = Vec::new();
        for comment in comments_of(file, declaration.start) {
            let text = &file.text[comment.start as usize..comment.end as usize];
            lines.extend(text.trim_end_matches("*/").lines().map(without_marks));
        }
        lines.retain(|line| is_prose(line));
        shortened(&lines.join("\n"))
    }
}

fn comments_of(file: &LexedFile, declaration: u32) -> &[Range<u32>] {
    let line = file.line_of(declaration);
    let next = file
        .comments
        .partition_point(|comment| comment.start < declaration);
    let (earlier, later) = file.comments.split_at(next);
    let above = run_above(file, earlier, line);
    match later.first() {
        Some(trailing) if above.is_empty() && file.line_of(trailing.start) == line => &later[..1],
        _ => above,
    }
}

/// The last of these comments, as far as they have lines of their own and lead up to `line` without a gap.
fn run_above<'a>(file: &LexedFile, comments: &'a [Range<u32>], mut line: u32) -> &'a [Range<u32>] {
    for (index, comment) in comments.iter().enumerate().rev() {
        let first_line = file.line_of(comment.start);
        let before = &file.text[file.line_start(first_line) as usize..comment.start as usize];
        if !before.trim().is_empty() || file.line_of(comment.end) + 1 != line {
            return &comments[index + 1..];
        }
        line = first_line;
    }
    comments
}

fn without_marks(line: &str) -> &str {
    line.trim().trim_start_matches(['/', '*', '!', '<']).trim()
}

/// Not a ruler, and not meant for us.
fn is_prose(line: &str) -> bool {
    line.contains(char::is_alphanumeric) && !line.contains("shaderlens") && !is_flags_comment(line)
}
