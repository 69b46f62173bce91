//! Finds macro calls among the tokens, and reads their arguments.

use std::sync::Arc;

use super::excerpt::{HOLE_FOR_LINES, HOLE_IN_STATEMENT};
use super::macros::Call;
use super::predefined::may_be_builtin;
use super::{Flags, Kind, Macro, Malformed, Run, Step, Token, predefined};
use crate::dialect::Feature;
use crate::source::{Limit, Span};

/// An expansion stands where the macro's name stood.
const PLACE_IN_LINE: Flags = Flags::LINE_START
    .union(Flags::INDENTED)
    .union(Flags::SPACE_BEFORE);
/// Searching the active macros costs too.
const ACTIVE_MACROS_PER_TOKEN_OF_WORK: usize = 16;

impl Run<'_> {
    /// Returns the token if it is no macro call. Otherwise its expansion becomes pending.
    #[inline]
    pub(super) fn expand(&mut self, token: Token) -> Option<Token> {
        if token.kind != Kind::Word || token.flags.contains(Flags::PAINTED) {
            return Some(token);
        }
        match self.state.macros.get(&token.name) {
            Some(definition) => self.user_macro(token, definition.clone()),
            None if may_be_builtin(token.name) => self.builtin_macro(token),
            None => Some(token),
        }
    }

    /// Expands a list of tokens without looking past its end.
    pub(super) fn expand_list(&mut self, tokens: &[Token]) -> Vec<Token> {
        self.map_list(tokens, Self::expand)
    }

    /// Collects what `expand` leaves of each token of the list, and of each that it makes pending.
    pub(super) fn map_list(
        &mut self,
        tokens: &[Token],
        expand: impl Fn(&mut Self, Token) -> Option<Token>,
    ) -> Vec<Token> {
        let Some(first) = tokens.first() else {
            return Vec::new();
        };
        if let Some(limit) = self.passed_limit(self.pending.open_lists()) {
            self.abort(first.span, limit);
            return Vec::new();
        }
        let outside = self.pending.open_list(tokens);
        let mut expanded = Vec::with_capacity(tokens.len());
        while let Some(token) = self.pending.take() {
            if let Some(token) = expand(self, token) {
                expanded.push(token);
            }
        }
        self.pending.close_list(outside);
        expanded
    }

    fn passed_limit(&self, nesting: usize) -> Option<Limit> {
        if self.state.has_worked_too_much() {
            Some(Limit::Tokens)
        } else if nesting > Limit::Nesting.most() {
            Some(Limit::Nesting)
        } else {
            None
        }
    }

    fn builtin_macro(&mut self, token: Token) -> Option<Token> {
        let value = match token.name.as_str() {
            "__LINE__" => self.line_number(token.span),
            "__FILE__" if !self.state.dialect.allows(Feature::FileMacroIsString) => 0,
            "__FILE__" | "__DATE__" | "__TIME__" => {
                return Some(self.make_literal(Kind::String, "\"\"", token.span));
            }
            "__COUNTER__" => {
                self.state.counter += 1;
                i64::from(self.state.counter - 1)
            }
            HOLE_FOR_LINES | HOLE_IN_STATEMENT => {
                self.state.note_unread_text();
                return (token.name == HOLE_IN_STATEMENT).then(|| Token::broken_call(token.span));
            }
            "_Pragma" if self.next_is_open_paren() => {
                self.read_call(&token, usize::MAX);
                return None;
            }
            _ => match predefined(token.name, &self.state.dialect) {
                Some(value) => value,
                None => return Some(token),
            },
        };
        Some(self.make_literal(Kind::Number, &value.to_string(), token.span))
    }

    fn line_number(&self, span: Span) -> i64 {
        let file = &self.state.files[span.file].file;
        let shift = self.state.stack.last().map_or(0, |frame| frame.line_shift);
        i64::from(file.line_of(span.start)) + 1 + shift
    }

    fn user_macro(&mut self, mut name: Token, definition: Arc<Macro>) -> Option<Token> {
        if self.pending.is_expanding(name.name) {
            name.flags |= Flags::PAINTED;
            return Some(name);
        }
        let Some(parameters) = &definition.parameters else {
            let call = Call {
                site: name.span,
                arguments: Vec::new(),
            };
            self.push_expansion(&name, &definition, &call);
            return None;
        };
        if !self.next_is_open_paren() {
            return Some(name);
        }
        let most = if definition.variadic {
            parameters.len()
        } else {
            usize::MAX
        };
        let Some(mut call) = self.read_call(&name, most) else {
            return Some(Token::broken_call(name.span));
        };
        if !call.fit(parameters.len(), definition.variadic) {
            self.note_macro(&name, call.site, &definition);
            let given = call.arguments.len();
            self.fail(call.site, Malformed::ArgumentCount { definition, given });
            return Some(Token::broken_call(call.site));
        }
        self.push_expansion(&name, &definition, &call);
        None
    }

    fn push_expansion(&mut self, name: &Token, definition: &Arc<Macro>, call: &Call) {
        self.note_macro(name, call.site, definition);
        let mut expansion = self.substitute(definition, call);
        if let Some(first) = expansion.first_mut() {
            first.flags.remove(PLACE_IN_LINE);
            first.flags |= name.flags & PLACE_IN_LINE;
        }
        let active = self.pending.active_macros();
        self.state.work += expansion.len() + 1 + active / ACTIVE_MACROS_PER_TOKEN_OF_WORK;
        if let Some(limit) = self.passed_limit(active) {
            self.abort(call.site, limit);
        } else if !self.state.aborted {
            self.pending.push_expansion(definition.name, &expansion);
        }
        expansion.clear();
        self.spare_tokens = expansion;
    }

    /// The kind of the next token that a call could take, which lies in the same list and file.
    fn next_kind(&self) -> Option<Kind> {
        if let Some(token) = self.pending.peek() {
            return Some(token.kind);
        }
        if self.pending.is_in_list() {
            return None;
        }
        Some(self.state.stack.last()?.unread().first()?.kind)
    }

    pub(super) fn next_is_open_paren(&self) -> bool {
        self.next_kind() == Some(Kind::OpenParen)
    }

    /// Reads the `( ... )` after a name as at most `most` arguments. `None` if it is not closed.
    pub(super) fn read_call(&mut self, name: &Token, most: usize) -> Option<Call> {
        let mut arguments: Vec<Vec<Token>> = vec![Vec::new()];
        let mut depth = 0;
        while self.next_kind().is_some() {
            let Step::Token(token) = self.step() else {
                continue;
            };
            self.state.work += 1;
            match token.kind {
                Kind::OpenParen => depth += 1,
                Kind::CloseParen => depth -= 1,
                _ => {}
            }
            match token.kind {
                Kind::OpenParen if depth == 1 => {}
                Kind::CloseParen if depth == 0 => {
                    let site = name.span.join(token.span);
                    return Some(Call { site, arguments });
                }
                Kind::Comma if depth == 1 && arguments.len() < most => arguments.push(Vec::new()),
                _ => arguments.last_mut()?.push(token),
            }
        }
        self.fail(name.span, Malformed::UnclosedCall(name.name));
        self.state.note_unread_text();
        None
    }
}
