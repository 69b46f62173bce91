//! The preprocessor at work on one chunk: where its tokens come from, and where its failures go.

use std::sync::Arc;

use super::chunk::TokenChunk;
use super::pending::Pending;
use super::{
    Failure, Flags, Includes, Macro, MacroUse, Malformed, Preprocessor, Token, Unreadable,
};
use crate::source::{Limit, Premise, Span};

pub(super) enum Step {
    Token(Token),
    Directive,
    EndOfFile,
    Done,
}

pub(super) struct Run<'a> {
    pub state: &'a mut Preprocessor,
    pub includes: &'a dyn Includes,
    pub out: TokenChunk,
    pub pending: Pending,

    /// Empty, with the room that the last expansion has left.
    pub spare_tokens: Vec<Token>,
}

impl Run<'_> {
    pub fn fail(&mut self, span: Span, failure: impl Into<Failure>) {
        if !self.state.aborted {
            self.out.failures.push((span, failure.into()));
        }
    }

    /// Keeps quiet if the failure's premise is in doubt.
    pub fn fail_given(&mut self, premise: Premise, span: Span, failure: impl Into<Failure>) {
        if !self.state.doubts().hide(premise) {
            self.fail(span, failure);
        }
    }

    pub fn abort(&mut self, span: Span, limit: Limit) {
        self.fail(span, Failure::Limit(limit));
        self.state.aborted = true;
        self.state.stack.clear();
        self.pending.clear();
    }

    /// Takes the next token from an expansion or from the file, or else carries out a directive.
    #[inline]
    pub fn step(&mut self) -> Step {
        if let Some(token) = self.pending.take() {
            return Step::Token(token);
        }
        let Some(frame) = self.state.stack.last_mut() else {
            return Step::Done;
        };
        let Some(raw) = frame.file.tokens.get(frame.next) else {
            self.leave_file();
            return Step::EndOfFile;
        };
        if raw.starts_directive() {
            self.directive();
            return Step::Directive;
        }
        frame.next += 1;
        self.state.work += 1;
        Step::Token(raw.in_file(frame.id))
    }

    fn leave_file(&mut self) {
        let Some(frame) = self.state.stack.pop() else {
            return;
        };
        let Some(why) = frame.file.unreadable else {
            let is_whole = !self.state.lacks_an_include();
            self.state.files[frame.id].has_ended_whole |= is_whole;
            for open in &frame.conditionals {
                self.fail(open.opened, Malformed::Unclosed);
            }
            return;
        };
        let file = frame.id;
        let span = |start, end| Span { file, start, end };
        match why {
            Unreadable::Past(limit) => self.abort(span(0, 0), limit),
            Unreadable::Binary => self.fail(span(0, 0), Malformed::Unreadable(why)),
            Unreadable::OpenComment(at) => self.fail(span(at, at + 2), Malformed::Unreadable(why)),
        }
        self.state.note_unread_text();
    }

    pub fn note_macro(&mut self, name: &Token, call: Span, definition: &Arc<Macro>) {
        if name.flags.contains(Flags::FROM_MACRO) || Some(name.span.file) != self.state.focus {
            return;
        }
        self.out.notes.macros.push(MacroUse {
            name: name.span,
            call,
            definition: definition.clone(),
        });
    }
}
