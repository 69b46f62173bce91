//! Failures, of which a statement gets at most one, and how the parser finds its way after them.

use super::unmendable::is_past_mending;
use super::{Parser, TokenId};
use crate::dialect::Feature;
use crate::preprocess::{Kind, Token};
use crate::source::{Limit, Premise, Span};

/// Names in capitals that are the language's own.
const PREFIXES_OF_NO_MACRO: &[&str] = &["SV_", "RW"];

#[derive(Clone, Debug)]
pub enum Failure {
    /// Reported at the end of the token before the gap.
    Missing(Kind),
    Expected {
        wanted: &'static str,
        /// `None` at the end of the text.
        found: Option<String>,
    },
    NestedFunction,
    OfCpp(CppForm),
    UnopenedBrace,
    Limit(Limit),
}

/// What C++ has and the shading language lacks.
#[derive(Clone, Copy, Debug)]
pub enum CppForm {
    AccessLabel,
    ConstMethod,
    Ellipsis,
}

impl Parser<'_> {
    /// Right after its token. It is understood all the same, so it damages nothing.
    pub(super) fn require_for(&mut self, form: CppForm, feature: Feature) {
        if !self.allows(feature) && !self.failed {
            self.failures
                .push((self.previous().span, Failure::OfCpp(form)));
        }
    }

    pub(super) fn expect(&mut self, kind: Kind) -> bool {
        let found = self.eat(kind);
        if !found {
            self.fail(self.previous().span, Failure::Missing(kind));
        }
        found
    }

    pub(super) fn expect_name(&mut self) -> Option<TokenId> {
        if self.is_at_name() {
            return Some(self.bump());
        }
        self.expected("a name");
        None
    }

    pub(super) fn expected(&mut self, wanted: &'static str) {
        let belongs_to_line_above = self.is_at_line_start() && self.at > self.statement_start;
        let span = if belongs_to_line_above {
            self.previous().span
        } else {
            self.current().span
        };
        let found = match self.current().kind {
            Kind::End => None,
            _ => Some(self.current_text().to_owned()),
        };
        self.fail(span, Failure::Expected { wanted, found });
    }

    pub(super) fn fail(&mut self, span: Span, failure: Failure) {
        let is_at_end = self.is_at(Kind::End);
        // All that is open ends at the end of the text, and one message says so.
        let is_end_reported = is_at_end && self.failed_at_end == Some(self.at);
        let is_echo = self.failed || self.aborted || is_end_reported;
        if !is_echo {
            if self.may_be_caused_by_a_macro() {
                let start = self.tree.tokens[self.statement_start.min(self.at)].span;
                if self
                    .tree
                    .unjudged
                    .last()
                    .is_none_or(|last| last.file != start.file)
                {
                    self.tree.unjudged.push(start);
                }
            } else {
                self.failures.push((span, failure));
            }
        }
        self.failed = true;
        if is_at_end {
            self.failed_at_end = Some(self.at);
        }
    }

    /// By one that we cannot see, or by a call that is already reported.
    fn may_be_caused_by_a_macro(&self) -> bool {
        let statement = &self.tree.tokens[self.statement_start.min(self.at)..=self.at];
        if statement.iter().any(Token::is_broken_call) {
            return true;
        }
        let is_bare_call = matches!(statement, [word, open] if word.kind == Kind::Word && open.kind == Kind::OpenParen);
        let premise = if is_bare_call || statement.iter().any(looks_like_macro) {
            Premise::AllMacros
        } else {
            Premise::Tables
        };
        let doubts = self.tree.doubts_before_parsing(self.current_id());
        doubts.hide(premise) && !(doubts.are_of_unseen_text() && is_past_mending(statement))
    }

    /// Starts a part of the text that gets at most one failure.
    pub(super) fn begin_statement(&mut self) {
        self.note_damage();
        self.statement_start = self.at;
    }

    /// Marks the statement so far as damaged, if it has failed.
    pub(super) fn note_damage(&mut self) {
        if self.failed {
            self.failed = false;
            self.tree.damaged.push(self.since(self.statement_start));
        }
    }

    /// Ends a statement or declaration. After a failure it finds where the next one starts.
    pub(super) fn finish_statement(&mut self) {
        if self.unclosed_at == Some(self.at) {
            return;
        }
        let was_intact = !self.failed;
        if !self.expect(Kind::Semicolon) {
            let lacks_only_semicolon =
                was_intact && self.is_at_line_start() && self.at > self.statement_start;
            if !lacks_only_semicolon {
                self.skip_rest_of_statement();
            }
        }
        self.note_damage();
    }

    fn skip_rest_of_statement(&mut self) {
        while !self.eat(Kind::Semicolon) && !self.is_at_any(&[Kind::CloseBrace, Kind::End]) {
            let ends_header =
                self.in_loop_start && self.is_at_any(&[Kind::CloseParen, Kind::OpenBrace]);
            if ends_header || self.at > self.statement_start && self.is_at_new_statement() {
                return;
            }
            if !self.is_at(Kind::OpenBrace) {
                self.skip();
                continue;
            }
            self.skip_group(Kind::OpenBrace, Kind::CloseBrace);
            if self.is_at_line_start() {
                return;
            }
        }
    }

    /// Passes over a token that might have declared something.
    pub(super) fn skip(&mut self) {
        if self.is_at(Kind::Word) {
            self.tree.skipped_words.push(self.current().name);
        }
        self.bump();
    }

    /// In text that is skipped by design, unless the statement has failed.
    pub(super) fn pass_over(&mut self) {
        if self.failed {
            self.skip();
        } else {
            self.bump();
        }
    }

    /// Passes over a bracket and all up to its partner.
    pub(super) fn skip_group(&mut self, open: Kind, close: Kind) {
        let mut depth = 0;
        while !self.is_at(Kind::End) {
            if self.is_at(open) {
                depth += 1;
            } else if self.is_at(close) {
                depth -= 1;
            }
            self.pass_over();
            if depth <= 0 {
                break;
            }
        }
    }

    /// Runs `parse` one level deeper. Past the limit the rest of the text is dropped, and it then ends at once.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        if self.depth > Limit::Nesting.most() && !self.aborted {
            self.abort(Limit::Nesting);
        }
        let result = parse(self);
        self.depth -= 1;
        result
    }

    fn abort(&mut self, limit: Limit) {
        self.failures
            .push((self.current().span, Failure::Limit(limit)));
        self.aborted = true;
        self.failed = true;
        self.at = self.end;
    }
}

pub(super) fn looks_like_macro(token: &Token) -> bool {
    let is_in_capitals = matches!(
        token.name.trim_start_matches('_').as_bytes(),
        [b'A'..=b'Z', b'A'..=b'Z', ..]
    );
    let has_prefix = |prefix: &&str| token.name.starts_with(prefix);
    token.kind == Kind::Word && is_in_capitals && !PREFIXES_OF_NO_MACRO.iter().any(has_prefix)
}
