//! The errors of a configuration that nobody may build: only those that hold however their arm is reached.

use std::cell::OnceCell;

use super::fixes::{OtherBranches, statement_around};
use super::run::{judged, word_failure, word_syntax_failure};
use super::{Diagnostic, Level, RuleSettings, Shader, as_shown};
use crate::preprocess::{Arm, Kind, LexedFile, RawToken, code_lines};
use crate::sema::{Failure, Located, ScopeId, Site, Undeclared, Wanted};
use crate::source::{FileId, Name, Span, is_slip};
use crate::tables::builtins;
use crate::unit::{Chunk, Unit};

/// One such configuration, with the file whose arms it lights in focus.
pub struct Invented<'a, 'q> {
    pub unit: &'a Unit,
    pub settings: &'a RuleSettings,
    /// Whether no configuration has compiled the arm before.
    pub is_fresh: &'q dyn Fn(&Arm) -> bool,
    /// Whether the arm may be for another compiler or language, whose builtins we do not know.
    pub is_foreign: &'q dyn Fn(&Arm) -> bool,
    /// Whether a file that was not read may declare the name for it.
    pub is_declared_elsewhere: &'q dyn Fn(Name) -> bool,
}

impl<'a> Invented<'a, '_> {
    /// Each with the arm that it is in.
    pub fn diagnose(&self) -> Vec<(Diagnostic, &'a Arm)> {
        let judge = Judge {
            invented: self,
            file: self.unit.file(self.unit.focus()),
            other_branches: OnceCell::new(),
        };
        let mut found: Vec<(Diagnostic, &Arm)> = Vec::new();
        for diagnostic in as_shown(self.unit, self.settings, judge.errors()) {
            if diagnostic.level <= Level::Warning
                && let Some(arm) = judge.arm_of(&diagnostic)
            {
                found.push((diagnostic, arm));
            }
        }
        found
    }
}

struct Judge<'a, 'b> {
    invented: &'b Invented<'a, 'b>,
    file: &'a LexedFile,
    other_branches: OnceCell<OtherBranches<'a>>,
}

impl<'a> Judge<'a, '_> {
    fn errors(&self) -> Vec<Diagnostic> {
        let Invented { unit, settings, .. } = *self.invented;
        let shader = Shader::new(unit, settings);
        let mut all: Vec<Diagnostic> = Vec::new();
        for chunk in unit.chunks_in_focus() {
            for (span, failure) in &chunk.syntax_failures {
                if self.is_past_mending(*span) {
                    word_syntax_failure(&shader, *span, failure, &mut all);
                }
            }
            for failure in chunk
                .checked
                .failures
                .iter()
                .filter(|failure| self.holds(failure))
            {
                word_failure(&shader, failure, &mut all);
            }
            // An arm with another entry point is built with another profile.
            let is_sure = |found: &&Diagnostic| {
                found.level == Level::Error
                    && !found.rests_on_profile
                    && self.has_settled_types(found.span)
            };
            if self.has_fresh_text(chunk) {
                all.extend(judged(unit, chunk).iter().filter(is_sure).cloned());
            }
        }
        all
    }

    fn has_fresh_text(&self, chunk: &Chunk) -> bool {
        let mut tokens = chunk.tree.tokens.iter();
        tokens.any(|token| self.fresh_arm_at(token.span).is_some())
    }

    fn fresh_arm_at(&self, span: Span) -> Option<&'a Arm> {
        if span.file != self.invented.unit.focus() {
            return None;
        }
        let arm = self.file.arms().at(self.file, span.start)?;
        (self.invented.is_fresh)(arm).then_some(arm)
    }

    /// Or that of the macro which it comes from.
    fn arm_of(&self, diagnostic: &Diagnostic) -> Option<&'a Arm> {
        let related = diagnostic.related.iter().map(|&(span, _)| span);
        std::iter::once(diagnostic.span)
            .chain(related)
            .find_map(|span| self.fresh_arm_at(span))
    }

    fn plain_arm_at(&self, span: Span) -> Option<&'a Arm> {
        self.fresh_arm_at(span)
            .filter(|arm| !(self.invented.is_foreign)(arm))
    }

    fn holds(&self, failure: &Located<Failure>) -> bool {
        let site = failure.site();
        let span = site.span();
        match &failure.what {
            Failure::Undeclared(missing) => self.is_declared_nowhere(site, missing),
            Failure::Slip(slip) => {
                self.arm_of_name(site).is_some()
                    && !self.invented.unit.skips_declaration_of(slip.name)
            }
            Failure::Redefinition { earlier, .. } => self.plain_arm_at(span).is_some_and(|arm| {
                self.fresh_arm_at(*earlier)
                    .is_some_and(|other| other.start == arm.start)
            }),
            Failure::UnknownMember { name, .. } => {
                !self.invented.unit.skips_declaration_of(*name)
                    && (self.has_settled_types(span) || self.is_member_of_nothing(span, *name))
            }
            Failure::Unfinished | Failure::LacksBody(_) => self.is_past_mending(span),
            Failure::DoubtedMember { .. } | Failure::DoubtedName(_) | Failure::Limit(_) => false,
            _ => self.has_settled_types(span),
        }
    }

    fn arm_of_name(&self, site: Site<'_>) -> Option<&'a Arm> {
        self.fresh_arm_at(site.span())
            .or_else(|| self.fresh_arm_at(site.start_in_macro()?))
    }

    fn is_declared_nowhere(&self, site: Site<'_>, missing: &Undeclared) -> bool {
        let Some(arm) = self.arm_of_name(site) else {
            return false;
        };
        let name = missing.name;
        let is_misspelled = missing.wanted == Wanted::Value
            && missing.locals.iter().any(|local| is_slip(&name, local));
        let is_suspect =
            is_misspelled || !(self.invented.is_foreign)(arm) && !self.may_be_supplied(name);
        is_suspect
            && !self.invented.unit.skips_declaration_of(name)
            && (is_misspelled || !(self.invented.is_declared_elsewhere)(name))
    }

    /// It is then wrong whatever type another configuration gives its owner.
    fn is_member_of_nothing(&self, span: Span, name: Name) -> bool {
        let unit = self.invented.unit;
        let mut swizzle_sets = unit.dialect().spelling().swizzle_sets.iter();
        let is_swizzle = swizzle_sets.any(|set| name.chars().all(|letter| set.contains(letter)));
        let mut declared = unit.model().symbols();
        self.plain_arm_at(span).is_some()
            && !is_swizzle
            && !looks_supplied(name)
            && builtins::methods().get(name).is_none()
            && !declared.any(|(_, other, _)| other == name)
            && !(self.invented.is_declared_elsewhere)(name)
    }

    /// By the build along with the arm's switch, or by a compiler.
    fn may_be_supplied(&self, name: Name) -> bool {
        if !looks_supplied(name) {
            return false;
        }
        let typed = name.to_ascii_lowercase();
        let is_meant = |other: &Name| {
            other.len() == typed.len() && is_slip(&typed, &other.to_ascii_lowercase())
        };
        !self
            .invented
            .unit
            .preprocessor()
            .macros
            .iter()
            .any(|(other, _)| is_meant(other))
    }

    fn has_settled_types(&self, span: Span) -> bool {
        let other_branches = || {
            self.other_branches
                .get_or_init(|| OtherBranches::of(self.invented.unit))
        };
        self.plain_arm_at(span).is_some()
            && !self.has_unsure_macro(span)
            && !other_branches().may_change_types_at(span)
    }

    /// One that we have made up, or that the build may define.
    fn has_unsure_macro(&self, span: Span) -> bool {
        let macros = &self.invented.unit.preprocessor().macros;
        let code = code_lines(statement_around(self.file, span)).flatten();
        code.filter(|token| token.kind == Kind::Word)
            .any(|word| match macros.get(&word.name) {
                Some(definition) => definition.span.file == FileId::GENERATED,
                None => looks_supplied(word.name) && !self.is_global(word.name),
            })
    }

    fn is_global(&self, name: Name) -> bool {
        self.invented
            .unit
            .model()
            .member(ScopeId::GLOBAL, name)
            .is_some()
    }

    /// No macro mends the bad syntax there, and no other arm completes it.
    fn is_past_mending(&self, span: Span) -> bool {
        let Some(arm) = self.plain_arm_at(span) else {
            return false;
        };
        let is_other_half =
            |other: &Arm| other.start != arm.start && !is_balanced(other.tokens(self.file));
        let tokens = arm.tokens(self.file);
        let may_be_half = !is_balanced(tokens) && self.file.arms().iter().any(is_other_half);
        let goes_on = tokens.first().is_some_and(|first| {
            first.name == "else" || first.kind.precedence().is_some() || first.kind == Kind::Comma
        });
        !may_be_half && !goes_on && !is_prose(tokens) && !self.has_unsure_macro(span)
    }
}

fn looks_supplied(name: Name) -> bool {
    name.starts_with('_') || name.len() > 2 && Undeclared::looks_like_macro(name)
}

fn is_balanced(tokens: &[RawToken]) -> bool {
    let count = |kind: Kind| tokens.iter().filter(|token| token.kind == kind).count();
    count(Kind::OpenBrace) == count(Kind::CloseBrace)
}

/// Some write a sentence where others write `#error`.
fn is_prose(tokens: &[RawToken]) -> bool {
    let is_code = |token: &RawToken| {
        matches!(
            token.kind,
            Kind::Semicolon | Kind::Assign | Kind::OpenBrace | Kind::Hash
        )
    };
    let is_words = |run: &[RawToken]| run.iter().all(|token| token.kind == Kind::Word);
    !tokens.iter().any(is_code) && tokens.windows(3).any(is_words)
}
