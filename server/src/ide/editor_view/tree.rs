//! Making and walking tree-sitter's trees.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use tree_sitter::{InputEdit, Node, ParseOptions, ParseState, Parser, Point, Tree, TreeCursor};
use tree_sitter_glsl::LANGUAGE_GLSL;
use tree_sitter_hlsl::LANGUAGE_HLSL;

use crate::dialect::Language;
use crate::source::{Encoding, SourceFile};

/// Error recovery can take very long on text that is no shader.
const TIME_LIMIT: Duration = Duration::from_secs(3);

pub(super) fn parse(text: &str, language: Language, earlier: Option<&Tree>) -> Option<Tree> {
    let grammar = language.pick(LANGUAGE_HLSL, LANGUAGE_GLSL);
    let mut parser = Parser::new();
    parser.set_language(&grammar.into()).ok()?;
    let deadline = Instant::now() + TIME_LIMIT;
    let mut stop_when_late = |_: &ParseState| {
        if Instant::now() < deadline {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let options = ParseOptions::new().progress_callback(&mut stop_when_late);
    let mut text_from = |offset: usize, _: Point| text.as_bytes().get(offset..).unwrap_or_default();
    parser.parse_with_options(&mut text_from, earlier, Some(options))
}

/// One edit that covers all that differs.
pub(super) fn edit_between(old: &SourceFile, new: &SourceFile) -> InputEdit {
    let start = old.first_difference(new) as usize;
    let old_backwards = old.text.as_bytes()[start..].iter().rev();
    let new_backwards = new.text.as_bytes()[start..].iter().rev();
    let pairs = old_backwards.zip(new_backwards);
    let same_at_end = pairs.take_while(|(one, other)| one == other).count();
    let old_end = old.text.len() - same_at_end;
    let new_end = new.text.len() - same_at_end;
    InputEdit {
        start_byte: start,
        old_end_byte: old_end,
        new_end_byte: new_end,
        start_position: point(old, start),
        old_end_position: point(old, old_end),
        new_end_position: point(new, new_end),
    }
}

fn point(file: &SourceFile, offset: usize) -> Point {
    let row = file.position(offset as u32, Encoding::Utf8).line;
    Point {
        row: row as usize,
        column: offset - file.line_start(row) as usize,
    }
}

pub(super) fn range_of(node: Node<'_>) -> Range<u32> {
    node.start_byte() as u32..node.end_byte() as u32
}

/// Every node, parents first.
pub(super) fn nodes(tree: &Tree) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = tree.walk();
    std::iter::successors(Some(cursor.node()), move |_| advance(&mut cursor))
}

fn advance<'t>(cursor: &mut TreeCursor<'t>) -> Option<Node<'t>> {
    if cursor.goto_first_child() {
        return Some(cursor.node());
    }
    while !cursor.goto_next_sibling() {
        if !cursor.goto_parent() {
            return None;
        }
    }
    Some(cursor.node())
}
