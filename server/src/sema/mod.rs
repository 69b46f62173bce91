//! Names, types, overloads and constants.
//!
//! One pass declares and checks in the order of the text. It reports faults as facts, and keeps for each
//! function what it uses. Whatever cannot be told becomes `Type::Unknown`, which raises no further fault.

mod annotations;
mod blocks;
mod builtin_calls;
mod calls;
mod constructors;
mod convert;
mod details;
mod expressions;
mod findings;
mod flow;
mod functions;
mod heading;
mod matching;
mod members;
mod model;
mod names;
mod operators;
mod overloads;
mod places;
mod records;
mod restrictions;
mod statements;
mod templates;
mod type_names;
mod types;
mod uses;
mod value;
mod variables;

use std::sync::Arc;

pub use convert::Conversions;
pub use details::{Argument, Attribute, Details, PackOffset, Register};
pub use findings::*;
pub use heading::{Heading, passing};
pub use matching::Bindings;
pub use members::SWIZZLE_SETS;
pub use model::*;
pub use places::why_read_only;
pub use restrictions::Construct;
pub use types::{Length, Object, Type};
pub use uses::{BuiltinCall, Guard, Sink, Use, UseKind};
pub use value::Value;

use crate::dialect::{Dialect, Language};
use crate::dialect::{Gate, Obstacle};
use crate::preprocess::{Flags, Kind};
use crate::source::{FileId, Limit, Name, Span};
use crate::syntax::{DeclId, DeclKind, ExprId, TokenId, Tokens, Tree};

/// Adds a tree's declarations to the model.
pub fn check(
    tree: &Arc<Tree>,
    model: &mut Model,
    dialect: &Dialect,
    focus: Option<FileId>,
) -> Findings {
    for &word in &tree.skipped_words {
        model.doubtful.insert(word, ());
    }
    let mut findings = Findings::default();
    let mut checker = Checker::new(
        Shared {
            model,
            out: &mut findings,
            dialect,
            focus,
        },
        tree,
        ScopeId::GLOBAL,
        Context::default(),
    );
    tree.top
        .iter()
        .for_each(|&declaration| checker.declaration(declaration));
    findings
}

/// What stays the same when checking moves into a template's tree.
struct Shared<'a> {
    model: &'a mut Model,
    out: &'a mut Findings,
    dialect: &'a Dialect,
    focus: Option<FileId>,
}

#[derive(Clone, Copy, Default)]
struct Context {
    depth: usize,
    template_depth: usize,
    /// In a template whose parameters are unknown.
    generic: bool,
    instantiated_at: Option<Span>,
}

struct Checker<'a> {
    model: &'a mut Model,
    out: &'a mut Findings,
    dialect: &'a Dialect,
    focus: Option<FileId>,
    glsl: bool,
    tree: &'a Arc<Tree>,
    scope: ScopeId,
    context: Context,
    /// The struct whose members are being declared.
    record: Option<StructId>,
    body: functions::BodyState,
}

impl<'a> Checker<'a> {
    fn new(
        shared: Shared<'a>,
        tree: &'a Arc<Tree>,
        scope: ScopeId,
        context: Context,
    ) -> Checker<'a> {
        let Shared {
            model,
            out,
            dialect,
            focus,
        } = shared;
        Checker {
            model,
            out,
            dialect,
            focus,
            glsl: dialect.is_glsl(),
            tree,
            scope,
            context,
            record: None,
            body: functions::BodyState::default(),
        }
    }

    /// A checker for another place, perhaps in another tree, that sees none of this one's locals.
    fn elsewhere<'b>(&'b mut self, tree: &'b Arc<Tree>, scope: ScopeId) -> Checker<'b> {
        Checker::new(
            Shared {
                model: self.model,
                out: self.out,
                dialect: self.dialect,
                focus: self.focus,
            },
            tree,
            scope,
            self.context,
        )
    }

    fn language(&self) -> Language {
        self.dialect.language()
    }

    fn conversions(&self) -> Conversions<'_> {
        Conversions {
            model: self.model,
            dialect: self.dialect,
        }
    }

    fn name(&self, token: TokenId) -> Name {
        self.tree[token].name
    }

    fn tokens(&self, expr: ExprId) -> Tokens {
        self.tree[expr].tokens
    }

    fn declaration(&mut self, id: DeclId) {
        let tree = self.tree;
        let tokens = tree[id].tokens;
        match &tree[id].kind {
            DeclKind::Variables(variables) => self.variables(variables, None, drop),
            DeclKind::Typedef(variables) => self.typedef(variables),
            DeclKind::Function(_) => self.function(id),
            DeclKind::Record(_) | DeclKind::Enum(_) => drop(self.definition(id)),
            DeclKind::Block(block) => self.block(block, tokens),
            DeclKind::Namespace { name, members } => self.namespace(*name, members, tokens),
            DeclKind::UsingNamespace(path) => self.using_namespace(*path),
            DeclKind::Using(path) => self.using(*path),
            DeclKind::Template { .. } => self.template(id),
            DeclKind::Qualifiers { specifiers, names } => {
                self.qualifiers_alone(specifiers, names, tokens)
            }
            DeclKind::Precision(ty) => {
                let ty = self.resolve_type(*ty);
                self.model.has_float_precision |=
                    ty.scalar().is_some_and(|scalar| scalar.is_float());
                self.model.precise_types.insert(ty, ());
            }
            DeclKind::StaticAssert(arguments) => {
                let condition = tree[*arguments]
                    .first()
                    .map(|&condition| self.expression(condition));
                if condition.and_then(|condition| condition.value.truth()) == Some(false)
                    && !self.context.generic
                {
                    self.fault(tokens, Failure::FailedAssertion);
                }
            }
            DeclKind::Other => {}
        }
    }

    /// Whether declarations that we cannot see may be in force at this token.
    fn is_incomplete_at(&self, token: TokenId) -> bool {
        self.tree[token]
            .flags
            .contains(Flags::AFTER_MISSING_INCLUDE)
            || self
                .dialect
                .target
                .host
                .doubts
                .contains(crate::source::Doubts::UNSEEN_INCLUDER)
            || self
                .dialect
                .doubts()
                .contains(crate::source::Doubts::UNMODELLED)
    }

    fn fault(&mut self, at: impl Into<Tokens>, fault: Failure) {
        let (at, fault) = self.blame_unfinished_line(at.into(), fault);
        // Unseen text may declare, overload or enable anything, or define a macro that changes a declaration.
        let depends_on_unseen = !matches!(
            fault,
            Failure::TextureMember { .. }
                | Failure::Swizzle { .. }
                | Failure::OffsetRange { .. }
                | Failure::Limit(_)
                | Failure::BadLiteral(_)
        );
        let after_missing = self.tree[at.first]
            .flags
            .contains(Flags::AFTER_MISSING_INCLUDE)
            || self
                .dialect
                .doubts()
                .contains(crate::source::Doubts::UNMODELLED);
        let too_many = self.out.faults.len() > 4 * Limit::Diagnostics.most();
        if too_many || self.tree.is_damaged(at.first) || depends_on_unseen && after_missing {
            return;
        }
        let tokens = &self.tree.tokens[at.first.0 as usize..=at.last.0 as usize];
        let in_macro = tokens
            .iter()
            .find(|token| token.flags.contains(Flags::FROM_MACRO))
            .map(|token| token.spelled());
        self.out.faults.push(Located {
            span: self.tree.span(at),
            in_macro,
            starts_in_macro: tokens[0].flags.contains(Flags::FROM_MACRO),
            instantiated_at: self.context.instantiated_at,
            fault,
        });
    }

    /// A line that ends in `.` or `=` takes in the statement below it, which is not at fault.
    fn blame_unfinished_line(&self, at: Tokens, fault: Failure) -> (Tokens, Failure) {
        let before = TokenId(at.first.0.saturating_sub(1));
        let assigns =
            || (at.first.0..=at.last.0).any(|token| self.tree[TokenId(token)].kind == Kind::Assign);
        let is_swallowed = self.tree[at.first].starts_afresh()
            && match fault {
                Failure::UnknownMember { .. } | Failure::Swizzle { .. } => {
                    self.tree[before].kind == Kind::Dot
                }
                Failure::Conversion { from, .. } => {
                    self.tree[before].kind == Kind::Assign && (from == Type::Void || assigns())
                }
                _ => false,
            };
        if is_swallowed {
            (before.into(), Failure::Unfinished)
        } else {
            (at, fault)
        }
    }

    /// Reports a closed gate. In HLSL, stages and shader models only count where an entry point reaches.
    fn require(&mut self, at: impl Into<Tokens>, subject: Subject, gate: &'static Gate) -> bool {
        let (at, stage): (Tokens, _) = (
            at.into(),
            self.dialect.target.stated.stage.filter(|_| self.glsl),
        );
        if gate.names_versions()
            && !self
                .out
                .gates
                .iter()
                .any(|passed| std::ptr::eq(passed.gate, gate))
        {
            self.out.gates.push(PassedGate {
                span: self.tree.span(at),
                subject,
                gate,
            });
        }
        let Some(obstacle) = gate.obstacle_in(self.dialect, stage) else {
            return true;
        };
        let includer_may_enable = self
            .dialect
            .target
            .host
            .doubts
            .contains(crate::source::Doubts::UNSEEN_INCLUDER)
            && obstacle == Obstacle::VersionOrExtension;
        if !matches!(obstacle, Obstacle::ShaderModel(_)) && !includer_may_enable {
            self.fault(
                at,
                Failure::Unavailable {
                    subject,
                    gate,
                    obstacle,
                },
            );
        }
        false
    }

    fn note(&mut self, token: TokenId, referent: Referent) {
        self.note_as(token, referent, false);
    }

    fn note_as(&mut self, token: TokenId, referent: Referent, declares: bool) {
        let Some(focus) = self.focus else { return };
        let token = &self.tree[token];
        if token.span.file == focus || token.spelled().file == focus {
            let synthetic = token.flags.contains(Flags::SYNTHETIC);
            self.out.occurrences.push(Occurrence {
                name: token.name,
                span: token.spelled(),
                site: token.span,
                referent,
                declares,
                writes: false,
                synthetic,
            });
        }
    }

    /// Runs `check` and takes back what it reported. Also returns whether that was nothing.
    fn quietly<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let (faults, occurrences) = (self.out.faults.len(), self.out.occurrences.len());
        let result = check(self);
        let was_clean = self.out.faults[faults..]
            .iter()
            .all(|located| matches!(located.fault, Failure::Truncation { .. }));
        let limit = self
            .out
            .faults
            .drain(faults..)
            .find(|located| matches!(located.fault, Failure::Limit(_)));
        self.out.faults.extend(limit);
        self.out.occurrences.truncate(occurrences);
        (result, was_clean)
    }

    fn passed_limit(&mut self, at: impl Into<Tokens>, limit: Limit) {
        if !self
            .out
            .faults
            .iter()
            .any(|located| matches!(located.fault, Failure::Limit(_)))
        {
            self.fault(at, Failure::Limit(limit));
        }
    }

    /// Runs `check` one level deeper, or gives the default past the limit.
    fn nested<T: Default>(&mut self, at: Tokens, check: impl FnOnce(&mut Self) -> T) -> T {
        if self.context.depth >= 2 * Limit::Nesting.most() {
            self.passed_limit(at.first, Limit::Nesting);
            return T::default();
        }
        self.context.depth += 1;
        let result = check(self);
        self.context.depth -= 1;
        result
    }
}
