//! What a rule is, and what it can subscribe to.

use super::{Context, Diagnostic, Level, Pair, Report, Shader};
use crate::flow::Flow;
use crate::reflect::Reach;
use crate::sema::{Body, Failure, Item, Located, Requirement};
use crate::source::{Premise, Span};
use crate::{preprocess, syntax};

pub struct Rule {
    /// Stable: users put it in settings and comments.
    pub name: &'static str,
    pub level: Level,
    pub explanation: &'static str,
    /// A wrong shader and its right twin, or nothing. Line 1 gives the compiler's flags, and tests run both.
    pub examples: &'static [&'static str],
    pub(super) hooks: &'static [Hook],
}

#[derive(Clone, Copy)]
pub(super) enum Hook {
    PreprocessorFailure(fn(&Shader<'_>, Span, &preprocess::Failure, &mut Report)),
    SyntaxFailure(fn(&Shader<'_>, Span, &syntax::Failure, &mut Report)),
    /// Something that `sema` could not give a type.
    Failure(fn(&Shader<'_>, &Located<Failure>, &mut Report)),
    /// A use of something that the dialect lacks.
    Requirement(fn(&Shader<'_>, &Located<Requirement>, &mut Report)),
    /// What this finds is kept with the item's chunk, which other shaders share. So it must not depend on anything below
    /// the item, or that the item does not name.
    Item(fn(&Context<'_>, &Located<Item>, &mut Report)),
    /// The same holds for this one.
    Body(fn(&Context<'_>, &Body, &mut Report)),
    /// For a function's body with all that it calls. If that lies below it, this runs again after every edit.
    Flow(for<'a> fn(&Context<'a>, &Flow<'a>, &'a Body, &mut Report)),
    EntryPoint(fn(&Shader<'_>, &Reach<'_>, &mut Report)),
    /// For what compares declarations with one another. It runs again after every edit.
    Shader(fn(&Shader<'_>, &mut Report)),
    /// For two stages that run one after the other.
    Pair(fn(&Pair<'_>, &mut Report)),
}

impl Rule {
    /// A diagnostic that no doubt can hide. Hooks use `Report::at`.
    pub fn at(&'static self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            rule: self,
            level: self.level,
            span,
            message: message.into(),
            help: None,
            related: Vec::new(),
            fixes: Vec::new(),
            premise: Premise::OwnText,
            rests_on_profile: false,
            in_branch: None,
        }
    }

    pub fn compares_stages(&self) -> bool {
        self.hooks.iter().any(|hook| matches!(hook, Hook::Pair(_)))
    }

    pub fn summary(&self) -> &'static str {
        self.explanation
            .split_inclusive(". ")
            .next()
            .unwrap_or("")
            .trim()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Rule) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}
