//! Compares a program with itself after a rename. If all resolves alike, both declare the same in the same order.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::counterparts::Counterparts;
use crate::ide::Location;
use crate::preprocess::{Flags, Kind};
use crate::rules::{self, Diagnostic, Level, RuleSettings};
use crate::sema::{Body, Expr};
use crate::source::{Name, Span};
use crate::unit::Unit;

pub(super) struct Pair<'a> {
    pub before: &'a Unit,
    pub after: &'a Unit,
    pub old: Name,
    pub new: Name,
}

pub(super) struct Difference {
    pub place: Option<Location>,
    /// As a clause.
    pub what: String,
}

impl Pair<'_> {
    pub fn first_difference(&self, settings: &RuleSettings) -> Option<Difference> {
        let counterparts = Counterparts::of(self.before.model(), self.after.model());
        let changed = self
            .in_tokens()
            .or_else(|| self.in_declarations(&counterparts))
            .or_else(|| self.in_bodies(&counterparts));
        let Some(span) = changed else {
            return self.new_error(settings);
        };
        let text = self.before.text(span).lines().next().unwrap_or_default();
        Some(Difference {
            place: Location::of(self.before, span),
            what: format!("`{text}` would mean something else"),
        })
    }

    /// A macro may expand otherwise, or a conditional take another branch.
    fn in_tokens(&self) -> Option<Span> {
        let mut after = self.after.tokens_with_text();
        for (token, text) in self.before.tokens_with_text() {
            let is_alike = after.next().is_some_and(|(other, other_text)| {
                let is_renamed = token.name == self.old && other.name == self.new;
                let is_made_of_it =
                    token.kind == Kind::String || token.flags.contains(Flags::SYNTHETIC);
                token.kind == other.kind && (text == other_text || is_renamed || is_made_of_it)
            });
            if !is_alike {
                return Some(token.span);
            }
        }
        after.next().map(|_| Span::default())
    }

    fn in_declarations(&self, counterparts: &Counterparts) -> Option<Span> {
        let before = self.before.model();
        let after = self.after.model();
        let variables = before.variables.iter().zip(after.variables.iter());
        let results = before.functions.iter().zip(after.functions.iter());
        let mut types = (variables.map(|(one, other)| (one.span, one.ty, other.ty)))
            .chain(results.map(|(one, other)| (one.span, one.result, other.result)));
        let (span, ..) = types.find(|&(_, one, other)| !counterparts.is_same_type(one, other))?;
        Some(span)
    }

    fn in_bodies(&self, counterparts: &Counterparts) -> Option<Span> {
        let mut pairs = expressions_of(self.before).zip(expressions_of(self.after));
        let ((body, changed), _) = pairs.find(|&((before, one), (after, other))| {
            !counterparts.names_the_same(before, one, after, other)
                || !counterparts.is_same_type(one.ty, other.ty)
        })?;
        Some(body.span(changed.tokens))
    }

    /// Such as a redefinition, or an entry point that is gone.
    fn new_error(&self, settings: &RuleSettings) -> Option<Difference> {
        let is_error = |diagnostic: &Diagnostic| diagnostic.level == Level::Error;
        let mut errors = rules::diagnose(self.after, settings);
        errors.retain(is_error);
        if errors.is_empty() {
            return None;
        }
        let earlier = rules::diagnose(self.before, settings)
            .into_iter()
            .filter(is_error);
        let known: FxHashSet<_> = earlier
            .map(|error| rule_and_line(self.before, &error))
            .collect();
        let is_new = |error: &Diagnostic| !known.contains(&rule_and_line(self.after, error));
        let error = errors.into_iter().find(is_new)?;
        Some(Difference {
            place: Location::of(self.after, error.span),
            what: format!("there would be an error ({})", error.message),
        })
    }
}

/// A rename changes neither, though it moves columns and ids.
fn rule_and_line<'a>(unit: &'a Unit, error: &Diagnostic) -> (&'static str, &'a Path, u32) {
    (
        error.rule.name,
        &unit.file(error.span.file).path,
        unit.line(error.span),
    )
}

/// In an order that does not depend on where chunks end, which a longer name may change.
fn expressions_of(unit: &Unit) -> impl Iterator<Item = (&Body, &Expr)> {
    let own = unit.bodies().filter(|body| !body.is_of_whole_chunk);
    let gathered = unit.bodies().filter(|body| body.is_of_whole_chunk);
    own.chain(gathered)
        .flat_map(|body| body.exprs().map(move |(_, expr)| (body, expr)))
}
