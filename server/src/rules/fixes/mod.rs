//! Fixes, and the pieces that rules make them of. A fix keeps the author's meaning, or is not offered.

mod call;
mod code;
mod directives;
mod foreign_call;
mod foreign_type;
mod other_branches;
mod statement;
mod texel_read;

use std::collections::BTreeMap;

pub use call::call_arguments;
pub(super) use code::{Binding, Code};
pub(super) use directives::line_below_directives;
pub use directives::{extension_fix, include_fix};
pub(super) use foreign_call::rewritten_call;
pub(super) use foreign_type::{rewritten_constructor, rewritten_type};
pub use other_branches::OtherBranches;
pub(super) use other_branches::statement_around;
pub(super) use texel_read::texel_read;

use crate::preprocess::LexedFile;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    /// Each replaces a span. All are in the file of the diagnostic.
    pub edits: Vec<(Span, String)>,
    pub kind: FixKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixKind {
    /// What the author probably meant. It may be wrong for another shader that compiles the same text.
    Likely,
    /// It cannot change what the author meant in this shader, so `check --fix` applies it if all others agree.
    Safe,
    /// It adds what this shader lacks, and no other shader can mind.
    Harmless,
}

impl Fix {
    /// In a string of another language, an edit may hold and replace nothing that means something to that language.
    pub fn fits_in(&self, file: &LexedFile) -> bool {
        let is_plain = |text: &str| {
            !text.contains(['\n', '\r', '\\', '"', '\'', '`', '$', '%', '{', '}', '/'])
        };
        let fits = |(span, new): &(Span, String)| {
            is_plain(new)
                && file.text.get(span.range()).is_some_and(is_plain)
                && file.token_at(span.start).is_some()
        };
        !file.is_of_host || self.edits.iter().all(fits)
    }

    pub fn new(title: impl Into<String>, span: Span, text: impl Into<String>) -> Fix {
        Fix {
            title: title.into(),
            edits: vec![(span, text.into())],
            kind: FixKind::Likely,
        }
    }

    pub fn safe(self) -> Fix {
        Fix {
            kind: FixKind::Safe,
            ..self
        }
    }

    pub fn harmless(self) -> Fix {
        Fix {
            kind: FixKind::Harmless,
            ..self
        }
    }

    /// For fixes of one file, which two shaders may know by different ids.
    pub fn has_edits_of(&self, other: &Fix) -> bool {
        let in_any_file = |(span, text): &(Span, String)| (span.range(), text.clone());
        self.edits
            .iter()
            .map(in_any_file)
            .eq(other.edits.iter().map(in_any_file))
    }
}

/// The text with every fix applied that touches no earlier one, and how many those were.
pub fn apply_fixes<'a>(text: &str, fixes: impl IntoIterator<Item = &'a Fix>) -> (String, usize) {
    let mut taken: BTreeMap<u32, u32> = BTreeMap::new();
    let mut edits: Vec<&(Span, String)> = Vec::new();
    let mut applied = 0;
    for fix in fixes {
        let is_taken = |new: Span| {
            let nearest = taken.range(..=new.end).next_back();
            nearest.is_some_and(|(_, &end)| new.start <= end)
        };
        if !fix.edits.iter().any(|&(span, _)| is_taken(span)) {
            taken.extend(fix.edits.iter().map(|(span, _)| (span.start, span.end)));
            edits.extend(&fix.edits);
            applied += 1;
        }
    }
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let mut fixed = String::with_capacity(text.len());
    let mut copied = 0;
    for (span, new) in edits {
        fixed += &text[copied..span.range().start];
        fixed += new;
        copied = span.range().end;
    }
    (fixed + &text[copied..], applied)
}
