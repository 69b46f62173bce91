//! Compares a program with itself after a rename. If all resolves alike, both declare the same in the same order.

use std::mem::discriminant;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ide::Location;
use crate::preprocess::{Flags, Kind};
use crate::rules::{self, Diagnostic, Level, RuleSettings};
use crate::sema::{Body, Callee, Expr, ExprKind, Model, Type};
use crate::source::{Arena, Name, Span};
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
        let twins = Twins::of(self.before.model(), self.after.model());
        let changed = self
            .in_tokens()
            .or_else(|| self.in_declarations(&twins))
            .or_else(|| self.in_bodies(&twins));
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

    fn in_declarations(&self, twins: &Twins) -> Option<Span> {
        let before = self.before.model();
        let after = self.after.model();
        let variables = before.variables.iter().zip(after.variables.iter());
        let results = before.functions.iter().zip(after.functions.iter());
        let mut types = (variables.map(|(one, other)| (one.span, one.ty, other.ty)))
            .chain(results.map(|(one, other)| (one.span, one.result, other.result)));
        let (span, ..) = types.find(|&(_, one, other)| !twins.is_same_type(one, other))?;
        Some(span)
    }

    fn in_bodies(&self, twins: &Twins) -> Option<Span> {
        // The constants of declarations have a body for each chunk, and chunks may end elsewhere.
        let is_whole = |body: &&Body| body.root.is_some();
        let bodies = self.before.bodies().filter(is_whole);
        for (before, after) in bodies.zip(self.after.bodies().filter(is_whole)) {
            for ((_, one), (_, other)) in before.exprs().zip(after.exprs()) {
                if !twins.names_the_same(before, one, after, other)
                    || !twins.is_same_type(one.ty, other.ty)
                {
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
        let known: FxHashSet<(&str, &Path, u32)> = earlier
            .map(|error| {
                (
                    error.rule.name,
                    self.before.file(error.span.file).path.as_path(),
                    self.before.line(error.span),
                )
            })
            .collect();
        let is_new = |error: &Diagnostic| {
            !known.contains(&(
                error.rule.name,
                self.after.file(error.span.file).path.as_path(),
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

/// For each id before the rename, the one that was given out in its place after it.
struct Twins {
    variables: FxHashMap<u32, u32>,
    functions: FxHashMap<u32, u32>,
    structs: FxHashMap<u32, u32>,
    scopes: FxHashMap<u32, u32>,
}

fn paired<T>(before: &Arena<T>, after: &Arena<T>) -> FxHashMap<u32, u32> {
    let pairs = before.with_ids().zip(after.with_ids());
    pairs.map(|((one, _), (other, _))| (one, other)).collect()
}

impl Twins {
    fn of(before: &Model, after: &Model) -> Twins {
        Twins {
            variables: paired(&before.variables, &after.variables),
            functions: paired(&before.functions, &after.functions),
            structs: paired(&before.structs, &after.structs),
            scopes: paired(&before.scopes, &after.scopes),
        }
    }

    fn names_the_same(&self, before: &Body, one: &Expr, after: &Body, other: &Expr) -> bool {
        match (one.kind, other.kind) {
            (ExprKind::Variable(one), ExprKind::Variable(other))
            | (ExprKind::Field { field: one, .. }, ExprKind::Field { field: other, .. }) => {
                self.variables.get(&one.0) == Some(&other.0)
            }
            (ExprKind::Call(one), ExprKind::Call(other)) => {
                match (&before[one].callee, &after[other].callee) {
                    (Callee::Function(one), Callee::Function(other)) => {
                        self.functions.get(&one.0) == Some(&other.0)
                    }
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
    fn is_same_type(&self, one: Type, other: Type) -> bool {
        match (one, other) {
            (Type::Struct(one, _), Type::Struct(other, _)) => {
                self.structs.get(&one.0) == Some(&other.0)
            }
            (Type::Enum(one, ..), Type::Enum(other, ..)) => {
                self.scopes.get(&one.0) == Some(&other.0)
            }
            (Type::Array(one), Type::Array(other)) => {
                one.length == other.length && self.is_same_type(one.element, other.element)
            }
            (Type::Object(one), Type::Object(other)) => {
                one.kind == other.kind && self.is_same_type(one.element, other.element)
            }
            _ => one == other,
        }
    }
}
