//! The outline of a file.

mod declared;
mod workspace;

use std::cmp::Reverse;
use std::ops::Range;

pub use workspace::SymbolCache;

use super::{Sort, View, editor_view};
use crate::project::Analysis;
use crate::source::Span;
use crate::unit::Unit;

/// What lies deeper is listed at this depth.
const DEEPEST: usize = 16;

#[derive(Clone, Debug)]
pub struct Outline {
    pub name: String,
    pub sort: Sort,
    pub detail: String,
    pub whole: Range<u32>,
    pub name_range: Range<u32>,
    pub children: Vec<Outline>,
}

impl Outline {
    pub(super) fn new(
        name: &str,
        sort: Sort,
        name_range: Range<u32>,
        whole: Range<u32>,
    ) -> Outline {
        Outline {
            name: name.into(),
            sort,
            detail: String::new(),
            whole,
            name_range,
            children: Vec::new(),
        }
    }

    /// By place, and what holds others before them.
    fn order(&self) -> (u32, Reverse<u32>, &str) {
        (self.whole.start, Reverse(self.whole.end), &self.name)
    }

    fn holds(&self, later: &Outline) -> bool {
        matches!(self.sort, Sort::Struct | Sort::Namespace | Sort::Enum)
            && later.whole.end <= self.whole.end
            && later.whole != self.whole
    }
}

pub fn outline(view: View<'_>) -> Vec<Outline> {
    let analysis = view.analysis;
    let Some(language) = analysis.units().next().map(Unit::language) else {
        return Vec::new();
    };
    let mut all: Vec<Outline> = analysis.units().flat_map(declared::in_code).collect();
    for branch in analysis.inactive() {
        if !is_in_function(analysis, branch) {
            let text = &analysis.file.text;
            all.extend(editor_view::declarations(text, branch.range(), language));
        }
    }
    all.extend(declared::macros(&analysis.file));
    nested(all)
}

fn is_in_function(analysis: &Analysis, span: Span) -> bool {
    analysis.units().any(|unit| {
        let function = unit.function_around(span.start);
        function.is_some_and(|id| unit.model()[id].declaration.contains(span))
    })
}

/// Makes a tree of a flat list, in which a symbol may stand more than once.
fn nested(mut all: Vec<Outline>) -> Vec<Outline> {
    all.sort_by(|one, other| one.order().cmp(&other.order()));
    all.dedup_by(|later, kept| later.name_range == kept.name_range && later.name == kept.name);
    let mut top: Vec<Outline> = Vec::new();
    for symbol in all {
        append(&mut top, symbol, 0);
    }
    top
}

fn append(siblings: &mut Vec<Outline>, symbol: Outline, depth: usize) {
    match siblings.last_mut() {
        Some(last) if depth < DEEPEST && last.holds(&symbol) => {
            append(&mut last.children, symbol, depth + 1);
        }
        _ => siblings.push(symbol),
    }
}
