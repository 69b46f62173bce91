//! The lines that an editor can fold away.

use std::ops::Range;

use tree_sitter::Node;

use super::EditorView;
use super::tree::{nodes, range_of};
use crate::preprocess::{LexedFile, RawToken};
use crate::tables::directives::DirectiveKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldKind {
    Code,
    Comment,
    Region,
}

/// With its first and its last line.
type Fold = (Range<u32>, FoldKind);

impl EditorView {
    pub fn folds(&self) -> Vec<Fold> {
        let mut folds = self.folds_of_nodes();
        folds.extend(regions(&self.file));
        folds.retain(|(lines, _)| lines.start < lines.end);
        folds.sort_by_key(|(lines, _)| lines.start);
        folds
    }

    fn folds_of_nodes(&self) -> Vec<Fold> {
        let mut folds: Vec<Fold> = Vec::new();
        let mut open_braces: Vec<u32> = Vec::new();
        for node in nodes(&self.tree).filter(|node| !node.is_missing()) {
            let lines = self.lines_of(node);
            match node.kind() {
                "{" => open_braces.push(lines.start),
                "}" => folds.extend(close(&mut open_braces, lines.end, FoldKind::Code)),
                "comment" if self.starts_line(node) => add_comment(&mut folds, lines),
                "preproc_def" | "preproc_function_def" => folds.push((lines, FoldKind::Code)),
                _ => {}
            }
        }
        folds
    }

    fn lines_of(&self, node: Node<'_>) -> Range<u32> {
        let Range { start, end } = range_of(node);
        let last_byte = end.saturating_sub(1).max(start);
        self.file.line_of(start)..self.file.line_of(last_byte)
    }

    fn starts_line(&self, node: Node<'_>) -> bool {
        let line = self.file.line_of(node.start_byte() as u32);
        let before = self.file.line_start(line) as usize..node.start_byte();
        self.file.text[before].trim().is_empty()
    }
}

/// Ends the innermost fold above the line that closes it, which stays in sight.
fn close(first_lines: &mut Vec<u32>, closing_line: u32, kind: FoldKind) -> Option<Fold> {
    let first = first_lines.pop()?;
    Some((first..closing_line.saturating_sub(1), kind))
}

/// Comments on adjoining lines fold as one.
fn add_comment(folds: &mut Vec<Fold>, lines: Range<u32>) {
    match folds.last_mut() {
        Some((above, FoldKind::Comment)) if above.end + 1 == lines.start => above.end = lines.end,
        _ => folds.push((lines, FoldKind::Comment)),
    }
}

/// Conditionals need not respect the grammar, so they come from the tokens.
fn regions(file: &LexedFile) -> Vec<Fold> {
    let mut folds: Vec<Fold> = Vec::new();
    let mut open: Vec<u32> = Vec::new();
    for directive in file.directives() {
        let line = file.line_of(directive[0].start);
        let word = name_past_pragma(directive);
        let kind = DirectiveKind::named(word);
        if word == "endregion" || kind.is_some_and(DirectiveKind::ends_branch) {
            folds.extend(close(&mut open, line, FoldKind::Region));
        }
        if word == "region" || kind.is_some_and(DirectiveKind::starts_branch) {
            open.push(line);
        }
    }
    folds
}

fn name_past_pragma(directive: &[RawToken]) -> &'static str {
    match directive {
        [first, second, ..] if first.name == "pragma" => second.name.as_str(),
        _ => directive[0].name.as_str(),
    }
}
