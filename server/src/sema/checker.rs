//! The state that `declare` and `infer` share, and how they record what they find.

use std::sync::Arc;

use super::locals::Locals;
use super::{
    Body, Change, Conversions, Failure, FunctionId, Item, Located, Model, Occurrence, Origin,
    Output, Referent, Requirement, ScopeId, StructId, Subject, Symbol, Type, VariableId,
};
use crate::dialect::{Dialect, Feature, Gate, Language};
use crate::preprocess::Kind;
use crate::source::{Doubts, FileId, Limit, Name, Span};
use crate::syntax::{self, TokenId, Tokens, Tree};
use crate::tables::Head;

/// More than would ever be shown.
const MOST_FAILURES: usize = 4 * Limit::Diagnostics.most();

/// What stays the same when checking moves into another function or a template's tree.
pub(super) struct Shared<'a> {
    pub model: &'a mut Model,
    pub out: &'a mut Output,
    pub dialect: &'a Dialect,
    pub focus: Option<FileId>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub depth: usize,
    pub template_depth: usize,
    /// In a template whose parameters are unknown.
    pub generic: bool,
    pub instantiated_at: Option<Span>,
}

pub(super) struct Checker<'a> {
    pub model: &'a mut Model,
    pub out: &'a mut Output,
    pub dialect: &'a Dialect,
    focus: Option<FileId>,
    pub tree: &'a Arc<Tree>,
    pub scope: ScopeId,
    pub context: Context,
    /// The struct whose members are being declared.
    pub record: Option<StructId>,
    /// Its methods so far. Their bodies wait for its last member.
    pub waiting_methods: Vec<FunctionId>,
    pub locals: Locals,
    /// Where typed expressions go.
    pub body: Body,
}

impl<'a> Checker<'a> {
    pub fn new(
        shared: Shared<'a>,
        tree: &'a Arc<Tree>,
        scope: ScopeId,
        context: Context,
    ) -> Checker<'a> {
        Checker {
            model: shared.model,
            out: shared.out,
            dialect: shared.dialect,
            focus: shared.focus,
            tree,
            scope,
            context,
            record: None,
            waiting_methods: Vec::new(),
            locals: Locals::default(),
            body: Body::new(Origin {
                tree: tree.clone(),
                instantiated_at: context.instantiated_at,
            }),
        }
    }

    /// Keeps the constants of the declarations that it has seen.
    pub fn finish(self) {
        if self.body.exprs().len() > 0 {
            self.out.bodies.push(Arc::new(self.body));
        }
    }

    /// Checks in another place, perhaps in another tree, where none of this one's locals are seen.
    pub fn elsewhere<T>(
        &mut self,
        tree: &Arc<Tree>,
        scope: ScopeId,
        context: Context,
        check: impl FnOnce(&mut Checker<'_>) -> T,
    ) -> T {
        self.model.ask_about_words_of(tree);
        let shared = Shared {
            model: self.model,
            out: self.out,
            dialect: self.dialect,
            focus: self.focus,
        };
        let mut checker = Checker::new(shared, tree, scope, context);
        let result = check(&mut checker);
        checker.finish();
        result
    }

    /// Sends the expressions that `check` types to a body of their own.
    pub fn in_new_body<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (Body, T) {
        let fresh = Body::new(self.body.origin.clone());
        let outer = std::mem::replace(&mut self.body, fresh);
        let result = check(self);
        (std::mem::replace(&mut self.body, outer), result)
    }

    pub fn keep_body(&mut self, mut body: Body) -> Arc<Body> {
        body.shrink_to_fit();
        self.model.ask_about_callees_of(&body);
        let body = Arc::new(body);
        self.out.bodies.push(body.clone());
        body
    }

    pub fn within<T>(&mut self, scope: ScopeId, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = check(self);
        self.scope = outer;
        result
    }

    /// Runs `check` and takes back all that it recorded, so its result must hold no expression's id.
    pub fn quietly<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.attempt(check).0
    }

    /// As `quietly`, and also returns whether nothing failed.
    pub fn attempt<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let kept = std::mem::take(self.out);
        let (_, result) = self.in_new_body(check);
        let Output {
            failures, globals, ..
        } = std::mem::replace(self.out, kept);
        // They stay in the model.
        self.out.globals.extend(globals);
        let succeeded = failures.is_empty();
        if let Some(limit) = failures.into_iter().find(is_limit)
            && !self.out.failures.iter().any(is_limit)
        {
            self.out.failures.push(limit);
        }
        (result, succeeded)
    }

    /// Goes one level deeper, unless that is past the limit. `leave` must follow.
    pub fn enter(&mut self, at: Tokens) -> bool {
        if self.context.depth >= 2 * Limit::Nesting.most() {
            self.passed_limit(at.first, Limit::Nesting);
            return false;
        }
        self.context.depth += 1;
        true
    }

    pub fn leave(&mut self) {
        self.context.depth -= 1;
    }

    /// Runs `check` one level deeper, or gives `None` past the limit.
    pub fn nested<T>(&mut self, at: Tokens, check: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if !self.enter(at) {
            return None;
        }
        let result = check(self);
        self.leave();
        Some(result)
    }

    pub fn language(&self) -> Language {
        self.dialect.language()
    }

    pub fn allows(&self, feature: Feature) -> bool {
        self.dialect.allows(feature)
    }

    pub fn conversions(&self) -> Conversions<'_> {
        Conversions {
            model: self.model,
            dialect: self.dialect,
        }
    }

    pub fn name(&self, token: TokenId) -> Name {
        self.tree[token].name
    }

    pub fn tokens(&self, expr: syntax::ExprId) -> Tokens {
        self.tree[expr].tokens
    }

    /// The doubts at a token that come from text that we cannot see.
    pub fn unseen_at(&self, token: TokenId) -> Doubts {
        self.tree.doubts_at(token) - Doubts::DAMAGED
    }
}

fn is_limit(failure: &Located<Failure>) -> bool {
    matches!(failure.what, Failure::Limit(_))
}

/// Recording.
impl Checker<'_> {
    fn locate<T>(&self, at: impl Into<Tokens>, what: T) -> Located<T> {
        Located {
            origin: self.body.origin.clone(),
            tokens: at.into(),
            what,
        }
    }

    pub fn add_global(&mut self, id: VariableId) {
        self.model.change(Change::Global(id));
        self.out.globals.push(id);
    }

    pub fn item(&mut self, at: impl Into<Tokens>, item: Item) {
        self.out.items.push(self.locate(at, item));
    }

    pub fn fail(&mut self, at: impl Into<Tokens>, failure: Failure) {
        let at: Tokens = at.into();
        let located = match self.unfinished_line_before(at, &failure) {
            Some(end) => self.locate(end, Failure::Unfinished),
            None => self.locate(at, failure),
        };
        let doubts = located.site().doubts();
        if doubts.hide(located.what.premise()) {
            self.leave_unjudged(at.first, doubts);
        } else if self.out.failures.len() <= MOST_FAILURES {
            self.out.failures.push(located);
        }
    }

    /// For a failure that these doubts hide.
    pub fn leave_unjudged(&mut self, token: TokenId, doubts: Doubts) {
        let span = self.tree[token].span;
        let is_first = self
            .out
            .unjudged
            .last()
            .is_none_or(|last| last.file != span.file);
        if is_first && !doubts.contains(Doubts::DAMAGED) {
            self.out.unjudged.push(span);
        }
    }

    /// A line that ends in `.` or `=` takes in the statement below it, which is not at fault.
    fn unfinished_line_before(&self, at: Tokens, failure: &Failure) -> Option<TokenId> {
        if !self.tree[at.first].starts_afresh() {
            return None;
        }
        let before = TokenId(at.first.0.checked_sub(1)?);
        let assigns =
            || (at.first.0..=at.last.0).any(|token| self.tree[TokenId(token)].kind == Kind::Assign);
        let is_swallowed = match (self.tree[before].kind, failure) {
            (Kind::Dot, Failure::UnknownMember { .. } | Failure::Swizzle { .. }) => true,
            (Kind::Assign, Failure::Conversion { from, .. }) => *from == Type::Void || assigns(),
            _ => false,
        };
        is_swallowed.then_some(before)
    }

    pub fn passed_limit(&mut self, at: impl Into<Tokens>, limit: Limit) {
        if !self.out.failures.iter().any(is_limit) {
            self.fail(at, Failure::Limit(limit));
        }
    }

    /// Records a use of something with this gate. Returns whether the gate is open.
    pub fn require(
        &mut self,
        at: impl Into<Tokens>,
        gate: &'static Gate,
        subject: impl FnOnce() -> Subject,
    ) -> bool {
        let obstacle = gate.obstacle_in(self.dialect, self.dialect.stage_of_text());
        let is_known = |known: &Located<Requirement>| std::ptr::eq(known.what.gate, gate);
        let known = &self.out.requirements;
        let is_news = || obstacle.is_some() || gate.names_versions() && !known.iter().any(is_known);
        if known.len() <= MOST_FAILURES && is_news() {
            let subject = subject();
            let requirement = Requirement {
                subject,
                gate,
                obstacle,
            };
            self.out.requirements.push(self.locate(at, requirement));
        }
        obstacle.is_none()
    }

    pub fn require_entry(
        &mut self,
        at: impl Into<Tokens>,
        gate: &'static Gate,
        entry: &'static Head,
    ) -> bool {
        self.require(at, gate, || Subject::Name {
            name: entry.name,
            successor: entry.successor,
        })
    }

    /// Records a use of a feature, if it depends on a version or an extension.
    pub fn require_feature(&mut self, at: impl Into<Tokens>, feature: Feature) {
        if let Some(gated) = self.dialect.description().gated(feature) {
            self.require(at, &gated.gate, || Subject::Feature(gated.phrase));
        }
    }

    /// Notes for the editor what a name refers to that is no typed expression.
    pub fn note(&mut self, token: TokenId, referent: Referent) {
        self.note_name(token, referent, false);
    }

    pub fn note_declaration(&mut self, token: TokenId, symbol: Symbol) {
        self.note_name(token, Referent::Symbol(symbol), true);
    }

    fn note_name(&mut self, token: TokenId, referent: Referent, declares: bool) {
        let Some(focus) = self.focus else { return };
        if let Some(found) = Occurrence::in_file(focus, &self.tree[token], referent) {
            self.out.names.push(Occurrence { declares, ..found });
        }
    }
}
