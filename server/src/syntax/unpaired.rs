//! Blocks and members that lack one of their braces.

use super::{Failure, Parser, TokenId};
use crate::preprocess::Kind;

impl Parser<'_> {
    /// `end` is where the braces end if the `}` is missing. A `}` that lacks its `{` is reported and passed over.
    pub(super) fn is_at_end_of_braces(&mut self, end: Option<usize>) -> bool {
        while self.is_at(Kind::CloseBrace) && self.loners.is_unopened(self.at) {
            self.begin_statement();
            self.fail(self.current().span, Failure::UnopenedBrace);
            self.bump();
            self.note_damage();
        }
        self.is_at_any(&[Kind::CloseBrace, Kind::End]) || end.is_some_and(|end| self.at >= end)
    }

    pub(super) fn close_braces(&mut self, missing_at: Option<usize>) {
        self.begin_statement();
        if missing_at.is_none() {
            self.expect(Kind::CloseBrace);
            return;
        }
        let last = TokenId(self.at as u32 - 1);
        self.failed = self.tree.is_damaged(last);
        self.fail(self.previous().span, Failure::Missing(Kind::CloseBrace));
        // The damage is to the last token in the braces, and not to what follows them.
        self.statement_start = self.at - 1;
        self.note_damage();
        self.unclosed_at = Some(self.at);
    }

    /// Whether the lines from here are indented as if after a `{`, and a `}` is there for them.
    pub(super) fn claim_missing_open(&mut self) -> bool {
        let is_claimed = !self.is_at(Kind::OpenBrace)
            && self.loners.claim_unopened(self.statement_start..self.at);
        if is_claimed {
            self.expect(Kind::OpenBrace);
        }
        is_claimed
    }

    /// A function's lines may not be indented. It goes on at least to the last of them that declares nothing.
    pub(super) fn end_of_statements(&mut self, mut end: usize) -> usize {
        let start = std::mem::replace(&mut self.at, end);
        let mut depth = 0;
        while !self.is_at(Kind::End) && depth >= 0 {
            let follows_statement = matches!(
                self.previous().kind,
                Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace
            );
            if depth == 0 && follows_statement {
                if self.is_at_function_definition() {
                    break;
                }
                if self.is_at_plain_statement() {
                    end = self.at + 1;
                }
            }
            depth +=
                i32::from(self.is_at(Kind::OpenBrace)) - i32::from(self.is_at(Kind::CloseBrace));
            self.bump();
        }
        self.at = start;
        end
    }
}
