//! Compares a program with itself after a rename. If all resolves alike, both have the same ids.

use std::mem::discriminant;

use rustc_hash::FxHashSet;

use crate::ide::Location;
use crate::preprocess::{Flags, Kind};
use crate::rules::{self, Diagnostic, Level, RuleSettings};
use crate::sema::{Body, Callee, Expr, ExprKind, Type};
use crate::source::{FileId, Name, Span};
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
        let changed = self
            .in_tokens()
            .or_else(|| self.in_declarations())
            .or_else(|| self.in_bodies());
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

    fn in_declarations(&self) -> Option<Span> {
        let before = self.before.model();
        let after = self.after.model();
        let variables = before.variables.iter().zip(after.variables.iter());
        let results = before.functions.iter().zip(after.functions.iter());
        let mut types = (variables.map(|(one, other)| (one.span, one.ty, other.ty)))
            .chain(results.map(|(one, other)| (one.span, one.result, other.result)));
        let (span, ..) = types.find(|&(_, one, other)| !is_same_type(one, other))?;
        Some(span)
    }

    fn in_bodies(&self) -> Option<Span> {
        for (before, after) in self.before.bodies().zip(self.after.bodies()) {
            for ((_, one), (_, other)) in before.exprs().zip(after.exprs()) {
                if !names_the_same(before, one, after, other) || !is_same_type(one.ty, other.ty) {
                    return Some(before.span(one.tokens));
                }
            }
        }
        None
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
        let known: FxHashSet<(&str, FileId, u32)> = earlier
            .map(|error| {
                (
                    error.rule.name,
                    error.span.file,
                    self.before.line(error.span),
                )
            })
            .collect();
        let is_new = |error: &Diagnostic| {
            !known.contains(&(
                error.rule.name,
                error.span.file,
                self.after.line(error.span),
            ))
        };
        let error = errors.into_iter().find(is_new)?;
        Some(Difference {
            place: Location::of(self.after, error.span),
            what: format!("there would be an error ({})", error.message),
        })
    }
}

fn names_the_same(before: &Body, one: &Expr, after: &Body, other: &Expr) -> bool {
    match (one.kind, other.kind) {
        (ExprKind::Variable(one), ExprKind::Variable(other))
        | (ExprKind::Field { field: one, .. }, ExprKind::Field { field: other, .. }) => {
            one == other
        }
        (ExprKind::Call(one), ExprKind::Call(other)) => {
            match (&before[one].callee, &after[other].callee) {
                (Callee::Function(one), Callee::Function(other)) => one == other,
                (Callee::Builtin(one), Callee::Builtin(other)) => {
                    std::ptr::eq(one.signature, other.signature)
                }
                _ => false,
            }
        }
        _ => discriminant(&one.kind) == discriminant(&other.kind),
    }
}

/// Whatever their names.
fn is_same_type(one: Type, other: Type) -> bool {
    match (one, other) {
        (Type::Struct(one, _), Type::Struct(other, _)) => one == other,
        (Type::Enum(one, ..), Type::Enum(other, ..)) => one == other,
        (Type::Array(one), Type::Array(other)) => {
            one.length == other.length && is_same_type(one.element, other.element)
        }
        (Type::Object(one), Type::Object(other)) => {
            one.kind == other.kind && is_same_type(one.element, other.element)
        }
        _ => one == other,
    }
}
