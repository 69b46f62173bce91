//! The text as typed, from tree-sitter: folding, selection ranges, and the outline of inactive branches.
//!
//! The grammars leave error nodes in much valid code, so everything here reads leaves and tolerates them.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tree_sitter::{InputEdit, Node, ParseOptions, Parser, Point, Tree};

use super::Sort;
use super::symbols::Outline;
use crate::dialect::Language;
use crate::preprocess::LexedFile;
use crate::source::{Encoding, SourceFile};

/// Error recovery can take very long on text that is no shader.
const TIME_LIMIT: Duration = Duration::from_secs(3);

fn parse(text: &str, language: Language, earlier: Option<&Tree>) -> Option<Tree> {
    let mut parser = Parser::new();
    parser
        .set_language(
            &if language == Language::Hlsl {
                tree_sitter_hlsl::LANGUAGE_HLSL
            } else {
                tree_sitter_glsl::LANGUAGE_GLSL
            }
            .into(),
        )
        .ok()?;
    let deadline = Instant::now() + TIME_LIMIT;
    let mut is_in_time = |_: &tree_sitter::ParseState| {
        if Instant::now() < deadline {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    parser.parse_with_options(
        &mut |offset, _| text.as_bytes().get(offset..).unwrap_or_default(),
        earlier,
        Some(ParseOptions::new().progress_callback(&mut is_in_time)),
    )
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldKind {
    Code,
    Comment,
    Region,
}

/// One version of a file and its tree.
pub struct EditorView {
    file: Arc<LexedFile>,
    language: Language,
    tree: Tree,
}

fn edit_between(old: &SourceFile, new: &SourceFile) -> InputEdit {
    let (before, after) = (old.text.as_bytes(), new.text.as_bytes());
    let start = old.first_difference(new) as usize;
    let kept = before[start..]
        .iter()
        .rev()
        .zip(after[start..].iter().rev())
        .take_while(|(one, other)| one == other)
        .count();
    let point = |file: &SourceFile, offset: usize| {
        let row = file.position(offset as u32, Encoding::Utf8).line;
        Point {
            row: row as usize,
            column: offset - file.line_start(row) as usize,
        }
    };
    let (old_end, new_end) = (before.len() - kept, after.len() - kept);
    InputEdit {
        start_byte: start,
        old_end_byte: old_end,
        new_end_byte: new_end,
        start_position: point(old, start),
        old_end_position: point(old, old_end),
        new_end_position: point(new, new_end),
    }
}

/// Every node, parents first.
fn nodes(tree: &Tree) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = tree.walk();
    std::iter::successors(Some(cursor.node()), move |_| {
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                cursor.goto_parent().then_some(())?;
            }
        }
        Some(cursor.node())
    })
}

impl EditorView {
    /// Reuses what has not changed since `earlier`.
    pub fn of(
        file: Arc<LexedFile>,
        language: Language,
        earlier: Option<EditorView>,
    ) -> Option<EditorView> {
        let earlier = earlier
            .filter(|earlier| earlier.language == language)
            .map(|mut earlier| {
                earlier.tree.edit(&edit_between(&earlier.file, &file));
                earlier.tree
            });
        let tree = parse(&file.text, language, earlier.as_ref()).filter(|_| {
            file.unreadable
                .is_none_or(|why| matches!(why, crate::preprocess::Unreadable::OpenComment(_)))
        })?;
        Some(EditorView {
            file,
            language,
            tree,
        })
    }

    /// Each with its first and last line.
    pub fn folds(&self) -> Vec<(Range<u32>, FoldKind)> {
        let (mut folds, mut braces) = (Vec::<(Range<u32>, FoldKind)>::new(), Vec::new());
        let line = |offset: usize| self.file.line_of(offset as u32);
        for node in nodes(&self.tree).filter(|node| !node.is_missing()) {
            let lines = line(node.start_byte())
                ..line(node.end_byte().saturating_sub(1).max(node.start_byte()));
            let stands_alone = || {
                self.file.text[self.file.line_start(lines.start) as usize..node.start_byte()]
                    .trim()
                    .is_empty()
            };
            match (node.kind(), folds.last_mut()) {
                ("{", _) => braces.push(lines.start),
                ("}", _) => folds.extend(
                    braces
                        .pop()
                        .map(|first| (first..lines.end.saturating_sub(1), FoldKind::Code)),
                ),
                ("comment", Some((above, FoldKind::Comment)))
                    if above.end + 1 == lines.start && stands_alone() =>
                {
                    above.end = lines.end
                }
                ("comment", _) if stands_alone() => folds.push((lines, FoldKind::Comment)),
                ("preproc_def" | "preproc_function_def", _) => folds.push((lines, FoldKind::Code)),
                _ => {}
            }
        }
        // Conditionals need not respect the grammar, so they come from the tokens.
        let mut open: Vec<u32> = Vec::new();
        for directive in self.file.directives() {
            let (word, here) = (
                directive
                    .iter()
                    .take(2)
                    .find(|word| word.name != "pragma")
                    .map_or("", |word| word.name.as_str()),
                self.file.line_of(directive[0].start),
            );
            if ["elif", "else", "endif", "endregion"].contains(&word) {
                folds.extend(
                    open.pop()
                        .map(|first| (first..here.saturating_sub(1), FoldKind::Region)),
                );
            }
            if ["if", "ifdef", "ifndef", "elif", "else", "region"].contains(&word) {
                open.push(here);
            }
        }
        folds.retain(|(lines, _)| lines.start < lines.end);
        folds.sort_by_key(|(lines, _)| lines.start);
        folds
    }

    /// The ranges around an offset, from the smallest to the whole file.
    pub fn selections(&self, offset: u32) -> Vec<Range<u32>> {
        const MOST_STEPS: usize = 64;
        let smallest = self
            .tree
            .root_node()
            .descendant_for_byte_range(offset as usize, offset as usize);
        let around = std::iter::successors(smallest, Node::parent)
            .take(MOST_STEPS)
            .map(|node| node.start_byte() as u32..node.end_byte() as u32);
        let mut ranges: Vec<Range<u32>> = around
            .filter(|range| (range.start..=range.end).contains(&offset))
            .chain(std::iter::once(0..self.file.text.len() as u32))
            .collect();
        ranges.dedup();
        ranges
    }
}

/// The functions, structs and variables that a chunk of text declares outside functions.
pub(super) fn declarations(text: &str, range: Range<usize>, language: Language) -> Vec<Outline> {
    let part = &text[range.clone()];
    let Some(tree) = parse(part, language, None) else {
        return Vec::new();
    };
    let place = |node: Node<'_>| {
        (range.start + node.start_byte()) as u32..(range.start + node.end_byte()) as u32
    };
    let (mut found, mut function_end) = (Vec::new(), 0);
    for node in nodes(&tree) {
        let (sort, field) = match node.kind() {
            _ if node.start_byte() < function_end => continue,
            "function_definition" => (Sort::Function, "declarator"),
            "struct_specifier" if node.child_by_field_name("body").is_some() => {
                (Sort::Struct, "name")
            }
            "declaration" => (Sort::Variable, "declarator"),
            "field_declaration" => (Sort::Field, "declarator"),
            _ => continue,
        };
        function_end = if sort == Sort::Function {
            node.end_byte()
        } else {
            function_end
        };
        let name = std::iter::successors(node.child_by_field_name(field), |inner| {
            inner.child_by_field_name("declarator")
        })
        .last()
        .filter(|name| name.kind().ends_with("identifier") && !name.is_missing());
        found.extend(name.map(|name| Outline {
            name: part[name.byte_range()].into(),
            sort,
            detail: "inactive".into(),
            whole: place(node),
            name_range: place(name),
            children: Vec::new(),
        }));
    }
    found
}
