//! Puts statements before a call's own, or in its place.

use super::call::WrittenCall;
use crate::preprocess::{Flags, Kind};
use crate::sema::{Body, Stmt, StmtId, StmtKind};
use crate::source::Span;
use crate::syntax::{TokenId, Tokens, Tree};

/// The innermost statement around a call that is not the head of another.
pub(super) struct Enclosing<'a> {
    call: &'a WrittenCall<'a>,
    pub statement: &'a Stmt,
    /// With its attributes.
    pub span: Span,
    /// Else it is all of a branch or of a loop's body, and needs braces to become several.
    is_in_block: bool,
}

impl<'a> Enclosing<'a> {
    pub fn of(call: &'a WrittenCall<'a>) -> Option<Enclosing<'a>> {
        let body = call.body;
        let inner = body[call.expr].tokens;
        let holds_call = |id: &StmtId| {
            body[*id].tokens.first <= inner.first && inner.last <= body[*id].tokens.last
        };
        // Inner statements come first.
        let (statement, is_in_block) = body.stmts().find_map(|outer| {
            let id = children(outer).into_iter().find(holds_call)?;
            Some((&body[id], matches!(outer.kind, StmtKind::Block(_))))
        })?;
        let span = written_span(body, statement)?;
        Some(Enclosing {
            call,
            statement,
            span,
            is_in_block,
        })
    }

    /// The edit that replaces it, if it is nothing but the call.
    pub fn replaced_by(&self, statements: &str) -> Option<(Span, String)> {
        let is_the_call =
            matches!(self.statement.kind, StmtKind::Expr(expr) if expr == self.call.expr);
        if !is_the_call || self.call.has_loose_comment() {
            return None;
        }
        // An `if` would take over the `else` that follows.
        let is_plain = statements.matches(';').count() == 1 && !statements.starts_with("if ");
        if self.is_in_block || is_plain {
            return Some((self.span, statements.into()));
        }
        Some((self.span, format!("{{ {statements} }}")))
    }

    /// The edits that put these before it, each on a line of its own if it is on one.
    pub fn preceded_by(&self, statements: &[String]) -> Vec<(Span, String)> {
        let file = self.call.context.file(self.span.file);
        let line_start = file.line_start(file.line_of(self.span.start));
        let before = &file.text[line_start as usize..self.span.start as usize];
        let separator = if self.is_in_block && before.trim().is_empty() {
            format!("{}{before}", file.line_break())
        } else {
            " ".into()
        };
        let text = statements.join(&separator) + &separator;
        if self.is_in_block {
            return vec![(self.span.at_start(), text)];
        }
        vec![
            (self.span.at_start(), format!("{{ {text}")),
            (self.span.at_end(), " }".into()),
        ]
    }
}

fn children(statement: &Stmt) -> Vec<StmtId> {
    match &statement.kind {
        StmtKind::Block(statements) => statements.clone(),
        StmtKind::If {
            then, otherwise, ..
        } => [*then].into_iter().chain(*otherwise).collect(),
        StmtKind::Loop(repeated) => vec![repeated.body],
        _ => Vec::new(),
    }
}

/// `None` if a macro makes either end.
fn written_span(body: &Body, statement: &Stmt) -> Option<Span> {
    let tree = &body.origin.tree;
    let first = start_of_attributes(tree, statement.tokens.first)?;
    let last = statement.tokens.last;
    let is_written = |token: TokenId| !tree[token].flags.contains(Flags::FROM_MACRO);
    let is_in_one_file = tree[first].span.file == tree[last].span.file;
    (is_written(first) && is_written(last) && is_in_one_file)
        .then(|| tree.span(Tokens { first, last }))
}

fn start_of_attributes(tree: &Tree, statement: TokenId) -> Option<TokenId> {
    let mut first = statement.0 as usize;
    while tree.tokens[first.checked_sub(1)?].kind == Kind::CloseBracket {
        first = tree.tokens[..first]
            .iter()
            .rposition(|token| token.kind == Kind::OpenBracket)?;
        first -= usize::from(tree.tokens[first.checked_sub(1)?].kind == Kind::OpenBracket);
    }
    Some(TokenId(first as u32))
}
