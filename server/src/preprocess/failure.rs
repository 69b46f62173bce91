//! What can go wrong in preprocessing. Rules word it.

use std::sync::Arc;

use super::{Macro, Unreadable};
use crate::source::{FileId, Limit, Name};
use crate::tables::directives::DirectiveKind;

#[derive(Clone, Debug)]
pub enum Malformed {
    UnknownDirective(Name),
    /// The directive lacks this.
    Expected(&'static str),
    Unmatched(Name),
    /// Text follows all that the directive takes.
    Trailing(DirectiveKind),
    AfterElse(Name),
    Unclosed,
    BadCondition,
    DivisionByZero,
    UnclosedCall(Name),
    ArgumentCount {
        definition: Arc<Macro>,
        given: usize,
    },
    BadPaste(String),
    BadVersion,
    LateVersion,
    VersionBeforeVulkan,
    ReservedMacro(Name),
    IncludeNeedsExtension,
    Unreadable(Unreadable),
}

impl From<Malformed> for Failure {
    fn from(malformed: Malformed) -> Failure {
        Failure::Malformed(malformed)
    }
}

#[derive(Clone, Debug)]
pub enum Failure {
    Malformed(Malformed),
    ErrorDirective(String),
    WarningDirective(String),
    Redefined(Arc<Macro>),
    MissingInclude {
        path: String,
        nearest: Option<String>,
    },
    UnreadableInclude {
        path: String,
        reason: String,
    },
    AbsentEngineHeader(String),
    IncludeCase(FileId),
    UnknownExtension {
        name: Name,
        required: bool,
    },
    Limit(Limit),
}
