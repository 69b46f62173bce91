//! One of the programs of a file that holds several.

use std::ops::Range;

use crate::dialect::{Stage, Target};
use crate::source::Limit;

/// Where a host stops cutting. One more than the limit shows that it was passed.
pub(super) const MOST_SECTIONS: usize = Limit::Programs.most() + 1;

#[derive(Debug, Default)]
pub struct Section {
    /// `None` for the whole text.
    pub parts: Option<Vec<Range<usize>>>,
    pub(super) stage: Option<Stage>,
    /// The macro that picks this program.
    pub(super) define: Option<&'static str>,
    /// The host puts its usual headers before it.
    pub(super) gets_headers: bool,
}

impl Section {
    /// Makes the file's target this program's.
    pub fn apply(&self, target: &mut Target) {
        if self.stage.is_some() {
            target.stated.stage = self.stage;
        }
        if let Some(name) = self.define {
            target.define(name, "1");
        }
    }
}
