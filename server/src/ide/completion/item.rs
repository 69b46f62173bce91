//! One entry of the list.

use crate::ide::Sort;
use crate::ide::meaning::Meaning;
use crate::rules::Fix;
use crate::sema::{Referent, Type};
use crate::tables::builtins::Builtin;
use crate::tables::extensions::Extension;
use crate::tables::root_signature::RootWord;
use crate::tables::semantics::Semantic;
use crate::tables::spirv::SpirvName;
use crate::tables::states::StateWord;

pub struct Item {
    pub label: String,
    pub sort: Sort,
    pub rank: Rank,
    pub detail: Option<String>,
    /// What to write, if that is not the label.
    pub text: Option<String>,
    /// For a function that needs its brackets: whether it takes arguments.
    pub call: Option<bool>,
    /// The `#extension` or `#include` line that it needs.
    pub fix: Option<Fix>,
    pub(super) about: About,
}

/// From first to last in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Varying,
    Local,
    OwnFile,
    Builtin,
    Header,
    Rare,
    NeedsExtension,
    NeedsInclude,
}

/// What an item's documentation is made from, when the editor asks for it.
pub(super) enum About {
    Nothing,
    Meaning(Meaning),
    Method(&'static Builtin, Type),
    Semantic(&'static Semantic),
    Extension(&'static Extension),
    Spirv(SpirvName),
    RootWord(&'static RootWord),
    StateWord(&'static StateWord),
}

impl From<Referent> for About {
    fn from(referent: Referent) -> About {
        About::Meaning(Meaning::Code(referent))
    }
}

impl Item {
    /// Of the first rank, and without documentation.
    pub(super) fn plain(label: impl Into<String>, sort: Sort) -> Item {
        Item {
            label: label.into(),
            sort,
            rank: Rank::Local,
            detail: None,
            text: None,
            call: None,
            fix: None,
            about: About::Nothing,
        }
    }

    pub(super) fn new(label: &str, sort: Sort, rank: Rank, about: About) -> Item {
        Item {
            rank,
            about,
            ..Item::plain(label, sort)
        }
    }

    pub(super) fn builtin(label: &str, sort: Sort, about: About) -> Item {
        Item::new(label, sort, Rank::Builtin, about)
    }

    pub(super) fn ranked(self, rank: Rank) -> Item {
        Item { rank, ..self }
    }

    pub(super) fn detailed(self, detail: impl Into<String>) -> Item {
        let detail = Some(detail.into());
        Item { detail, ..self }
    }
}
