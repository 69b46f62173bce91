//! Puts a call's arguments into a macro's body, and carries out `#` and `##`.

use super::lexer::lex;
use super::macros::Call;
use super::{Flags, Kind, Macro, Malformed, Run, Token};
use crate::source::{Limit, Span};

/// A body that gives no tokens must still be read.
const COMPARISONS_PER_TOKEN_OF_WORK: usize = 16;

struct Substitution<'a> {
    definition: &'a Macro,
    call: &'a Call,
    /// Each argument is expanded once, when it is first needed.
    expanded: Vec<Option<Vec<Token>>>,
    /// The part of the body that is not yet read.
    unread: &'a [Token],
    result: Vec<Token>,
    /// A `##` came before the current token.
    pasting: bool,
}

impl Substitution<'_> {
    /// Takes the parameter after a `#`.
    fn take_parameter(&mut self) -> Option<usize> {
        let (next, rest) = self.unread.split_first()?;
        let parameter = self.definition.parameter(next)?;
        self.unread = rest;
        Some(parameter)
    }

    fn is_before_paste(&self) -> bool {
        self.unread
            .first()
            .is_some_and(|next| next.kind == Kind::Paste)
    }

    /// `, ## __VA_ARGS__`, which pastes nothing, and drops the comma when there are no arguments.
    fn is_optional_comma_before(&self, parameter: usize) -> bool {
        let is_rest = self.definition.variadic && parameter + 1 == self.call.arguments.len();
        let follows_comma = self
            .result
            .last()
            .is_some_and(|last| last.kind == Kind::Comma);
        self.pasting && is_rest && follows_comma
    }
}

impl Run<'_> {
    pub(super) fn substitute(&mut self, definition: &Macro, call: &Call) -> Vec<Token> {
        let comparisons = definition.body.len() * (1 + call.arguments.len());
        self.state.work += comparisons / COMPARISONS_PER_TOKEN_OF_WORK;
        let mut substitution = Substitution {
            definition,
            call,
            expanded: vec![None; call.arguments.len()],
            unread: &definition.body,
            result: std::mem::take(&mut self.spare_tokens),
            pasting: false,
        };
        // Whether the left side of a `##` here would have any token.
        let mut has_left = false;
        while let Some((token, rest)) = substitution.unread.split_first() {
            let start = substitution.result.len();
            if start > Limit::Tokens.most() || self.state.has_worked_too_much() {
                break;
            }
            substitution.unread = rest;
            if token.kind == Kind::Paste {
                substitution.pasting = true;
                continue;
            }
            self.substitute_token(token, &mut substitution);
            let gave_tokens = substitution.result.len() > start;
            let continues_left = substitution.pasting && has_left;
            if continues_left && gave_tokens {
                self.paste(&mut substitution.result, start, call.site);
            }
            has_left = gave_tokens || continues_left;
            substitution.pasting = false;
        }
        substitution.result
    }

    #[inline]
    fn substitute_token(&mut self, token: &Token, substitution: &mut Substitution<'_>) {
        let call = substitution.call;
        if token.kind == Kind::Hash
            && let Some(parameter) = substitution.take_parameter()
        {
            let string = self.quote(&call.arguments[parameter], call.site);
            substitution.result.push(string);
        } else if let Some(parameter) = substitution.definition.parameter(token) {
            self.insert_argument(parameter, token.flags, substitution);
        } else {
            let mut copy = *token;
            copy.span = call.site;
            copy.flags |= Flags::FROM_MACRO;
            substitution.result.push(copy);
        }
    }

    /// `spacing` is that of the parameter in the body.
    fn insert_argument(
        &mut self,
        parameter: usize,
        spacing: Flags,
        substitution: &mut Substitution<'_>,
    ) {
        let argument = &substitution.call.arguments[parameter];
        let start = substitution.result.len();
        if substitution.is_optional_comma_before(parameter) {
            substitution.pasting = false;
            if argument.is_empty() {
                substitution.result.pop();
            }
        }
        let is_pasted = substitution.pasting || substitution.is_before_paste();
        let tokens = if is_pasted && !self.state.dialect.stated().legacy_macros {
            argument
        } else {
            &*substitution.expanded[parameter].get_or_insert_with(|| self.expand_list(argument))
        };
        substitution.result.extend(tokens);
        if let Some(first) = substitution.result.get_mut(start) {
            first.flags.remove(Flags::SPACE_BEFORE | Flags::LINE_START);
            first.flags |= spacing;
        }
    }

    fn quote(&mut self, argument: &[Token], site: Span) -> Token {
        let escaped = self
            .spell(argument)
            .replace('\\', "\\\\")
            .replace('"', "\\\"");
        let text = format!("\"{escaped}\"");
        self.state.work += text.len();
        self.make_literal(Kind::String, &text, site)
    }

    /// Joins the token at `right` to the one before it.
    fn paste(&mut self, tokens: &mut Vec<Token>, right: usize, site: Span) {
        let left = right - 1;
        let text = [self.text(&tokens[left]), self.text(&tokens[right])].concat();
        self.state.work += text.len();
        if self.state.has_worked_too_much() {
            self.abort(site, Limit::Tokens);
            return;
        }
        let [raw] = lex(&text)[..] else {
            // FXC and the engines' own preprocessors leave the two tokens side by side.
            if self.state.dialect.target.is_shader_model_6() {
                self.fail(site, Malformed::BadPaste(text));
            }
            return;
        };
        if let Some(opening) = &mut self.state.opening {
            opening.pasted.insert(raw.name, ());
        }
        let mut joined = if raw.kind.is_literal() {
            self.make_literal(raw.kind, &text[raw.start as usize..raw.end as usize], site)
        } else {
            Token::synthetic(raw.kind, raw.name, site)
        };
        joined.flags |= tokens[left].flags & Flags::SPACE_BEFORE;
        tokens[left] = joined;
        tokens.remove(right);
    }
}
