//! One of the programs of a file that holds several.

use std::ops::Range;

use crate::dialect::{Stage, Target};
use crate::source::{Doubts, Limit};

/// Where a host stops cutting. One more than the limit shows that it was passed.
pub(super) const MOST_SECTIONS: usize = Limit::Programs.most() + 1;

#[derive(Debug, Default)]
pub struct Section {
    /// `None` for the whole text.
    pub parts: Option<Vec<Range<usize>>>,
    pub(super) stage: Option<Stage>,
    /// The macro that picks this program.
    pub(super) define: Option<&'static str>,
    /// The host puts text before it that we do not read.
    pub(super) follows_unseen_text: bool,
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
        if self.follows_unseen_text {
            target.host.doubts |= Doubts::UNSEEN_INCLUDER;
        }
    }
}
