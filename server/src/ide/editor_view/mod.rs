//! The text as typed, from tree-sitter: folding, selection ranges, and the outline of inactive branches.
//!
//! The grammars leave error nodes in much valid code, so everything here reads leaves and tolerates them.

mod declarations;
mod folds;
mod tree;

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

pub(super) use declarations::declarations;
pub use folds::FoldKind;
use tree_sitter::{Node, Tree};

use crate::dialect::Language;
use crate::preprocess::{LexedFile, Unreadable};

const MOST_SELECTIONS: usize = 64;

/// One version of a file and its tree.
pub struct EditorView {
    file: Arc<LexedFile>,
    language: Language,
    tree: Tree,
}

impl EditorView {
    /// Reuses what has not changed since `earlier`.
    pub fn of(
        file: Arc<LexedFile>,
        language: Language,
        earlier: Option<EditorView>,
    ) -> Option<EditorView> {
        if let Some(Unreadable::Past(_) | Unreadable::Binary) = file.unreadable {
            return None;
        }
        let mut reusable: Option<Tree> = None;
        if let Some(mut earlier) = earlier
            && earlier.language == language
        {
            earlier.tree.edit(&tree::edit_between(&earlier.file, &file));
            reusable = Some(earlier.tree);
        }
        let tree = tree::parse(&file.text, language, reusable.as_ref())?;
        Some(EditorView {
            file,
            language,
            tree,
        })
    }

    /// The ranges around an offset, from the smallest to the whole file.
    pub fn selections(&self, offset: u32) -> Vec<Range<u32>> {
        let root = self.tree.root_node();
        let smallest = root.descendant_for_byte_range(offset as usize, offset as usize);
        let around = successors(smallest, Node::parent).take(MOST_SELECTIONS);
        let mut ranges: Vec<Range<u32>> = around.map(tree::range_of).collect();
        ranges.retain(|range| range.start <= offset && offset <= range.end);
        ranges.push(0..self.file.text.len() as u32);
        ranges.dedup();
        ranges
    }
}
