//! What is kept of the directives, beside the tokens.

use std::sync::Arc;

use super::Macro;
use crate::source::{FileId, Name, Span};

/// What editor features and rules need to know of the directives.
#[derive(Debug, Default)]
pub struct Notes {
    /// The path in each directive, and the file that it names.
    pub includes: Vec<(Span, FileId)>,
    pub inactive: Vec<Span>,
    /// The same without the guarded headers, which are skipped whole when they are included again.
    pub skipped: Vec<Span>,
    /// The directive of each arm that was active.
    pub arms: Vec<Span>,
    /// Definitions and uses of macros in the file in focus.
    pub macros: Vec<MacroUse>,
    pub extensions: Vec<(Span, Name)>,
    pub version: Option<Span>,
    /// The words of each `#pragma`.
    pub pragmas: Vec<(Span, Vec<Name>)>,
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.includes.is_empty()
            && self.inactive.is_empty()
            && self.arms.is_empty()
            && self.macros.is_empty()
            && self.extensions.is_empty()
            && self.version.is_none()
            && self.pragmas.is_empty()
    }
}

#[derive(Debug)]
pub struct MacroUse {
    pub name: Span,
    /// With its arguments. Empty where the macro is only defined or tested.
    pub call: Span,
    pub definition: Arc<Macro>,
}
