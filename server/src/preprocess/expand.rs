//! Macro expansion.

use std::sync::Arc;

use super::lexer::lex;
use super::token::{Flags, Kind, Token};
use super::{Malformed, Run, Step, predefined};
use crate::source::{Limit, Name, Span};

#[derive(Debug)]
pub struct Macro {
    pub name: Name,
    /// Of its name in the definition.
    pub span: Span,
    /// `None` for an object-like macro. The last of a variadic macro takes the remaining arguments.
    pub parameters: Option<Vec<Name>>,
    pub variadic: bool,
    pub body: Vec<Token>,
}

impl Macro {
    fn parameter(&self, token: &Token) -> Option<usize> {
        self.parameters
            .as_ref()
            .filter(|_| token.kind == Kind::Word)?
            .iter()
            .position(|&name| name == token.name)
    }

    /// `NAME(a, b)`
    pub fn heading(&self) -> String {
        let Some(parameters) = &self.parameters else {
            return self.name.to_string();
        };
        let names: Vec<&str> = parameters
            .iter()
            .map(|name| {
                if *name == "__VA_ARGS__" {
                    "..."
                } else {
                    name.as_str()
                }
            })
            .collect();
        format!("{}({})", self.name, names.join(", "))
    }
}

/// The tokens that expansions have produced and that are not yet read.
#[derive(Default)]
pub(super) struct Expander {
    /// The next token is the last.
    pending: Vec<Token>,
    /// Each macro being expanded, and how many pending tokens lie beyond its end.
    active: Vec<(Name, usize)>,
    /// While a list is expanded on its own, the number of pending tokens that are not part of it.
    floor: Option<usize>,
    depth: usize,
}

impl Expander {
    pub fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn clear(&mut self) {
        self.pending.clear();
    }

    fn peek(&self) -> Option<&Token> {
        self.pending
            .last()
            .filter(|_| self.pending.len() > self.floor.unwrap_or(0))
    }

    pub fn next(&mut self) -> Option<Token> {
        let floor = self.floor.unwrap_or(0);
        // A macro that ends at the floor encloses the list being expanded, and stays active.
        while self.active.last().is_some_and(|&(_, end)| {
            end >= self.pending.len() && (self.floor.is_none() || end > floor)
        }) {
            self.active.pop();
        }
        self.peek()?;
        self.pending.pop()
    }
}

pub(super) fn may_be_builtin(name: Name) -> bool {
    matches!(
        name.as_bytes(),
        [b'_', b'_' | b'P', ..] | [b'G', b'L', b'_', ..] | b"VULKAN"
    )
}

impl Run<'_> {
    /// Returns the token if it is no macro call. Otherwise its expansion becomes pending.
    #[inline]
    pub(super) fn expand(&mut self, token: Token) -> Option<Token> {
        if token.kind != Kind::Word || token.flags.contains(Flags::PAINTED) {
            return Some(token);
        }
        match self.state.macros.get(&token.name) {
            Some(definition) => self.call(token, definition.clone()),
            None if may_be_builtin(token.name) => self.builtin_macro(token),
            None => Some(token),
        }
    }

    fn builtin_macro(&mut self, token: Token) -> Option<Token> {
        let value = match token.name.as_str() {
            "__LINE__" => {
                let line = self.state.files[token.span.file.index()]
                    .file
                    .line_of(token.span.start);
                i64::from(line) + 1 + self.state.stack.last().map_or(0, |frame| frame.line_shift)
            }
            "__FILE__" if self.state.dialect.is_glsl() => 0,
            "__FILE__" | "__DATE__" | "__TIME__" => {
                return Some(self.make_literal(Kind::String, "\"\"", token.span));
            }
            "__COUNTER__" => {
                self.state.counter += 1;
                i64::from(self.state.counter - 1)
            }
            "_Pragma" if self.next_is_open_paren() => {
                self.arguments(&token, usize::MAX);
                return None;
            }
            _ => match predefined(token.name, &self.state.dialect) {
                Some(value) => value,
                None => return Some(token),
            },
        };
        Some(self.make_literal(Kind::Number, &value.to_string(), token.span))
    }

    fn next_is_open_paren(&self) -> bool {
        match (self.expander.peek(), self.state.stack.last()) {
            (Some(token), _) => token.kind == Kind::OpenParen,
            (None, Some(frame)) if self.expander.floor.is_none() => frame
                .file
                .tokens
                .get(frame.next)
                .is_some_and(|token| token.kind == Kind::OpenParen),
            _ => false,
        }
    }

    fn call(&mut self, mut name: Token, definition: Arc<Macro>) -> Option<Token> {
        if self
            .expander
            .active
            .iter()
            .any(|&(active, _)| active == name.name)
        {
            name.flags |= Flags::PAINTED;
            return Some(name);
        }
        let (mut arguments, mut site) = (Vec::new(), name.span);
        if let Some(parameters) = &definition.parameters {
            if !self.next_is_open_paren() {
                return Some(name);
            }
            let most = if definition.variadic {
                parameters.len()
            } else {
                usize::MAX
            };
            let Some((given, close)) = self.arguments(&name, most) else {
                // The parser keeps quiet about a statement that holds this.
                return Some(Token::synthetic(Kind::Stray, Name::empty(), site));
            };
            arguments = given;
            site = site.join(close);
            if parameters.is_empty() && arguments.len() == 1 && arguments[0].is_empty() {
                arguments.clear();
            }
            if arguments.len() > parameters.len()
                || arguments.len() + usize::from(definition.variadic) < parameters.len()
            {
                self.fail(
                    site,
                    Malformed::ArgumentCount {
                        definition: definition.clone(),
                        given: arguments.len(),
                    },
                );
                self.note_macro(&name, site, &definition);
                return Some(Token::synthetic(Kind::Stray, Name::empty(), site));
            }
            arguments.resize(parameters.len(), Vec::new());
        }
        self.note_macro(&name, site, &definition);
        let mut expansion = self.substitute(&definition, &arguments, site);
        if let Some(first) = expansion.first_mut() {
            let spacing = Flags::LINE_START | Flags::INDENTED | Flags::SPACE_BEFORE;
            first.flags = first.flags.difference(spacing) | name.flags.intersection(spacing);
        }
        // Searching the active macros costs too.
        self.state.work += expansion.len() + 1 + self.expander.active.len() / 16;
        if self.state.work > Limit::Tokens.most() {
            self.abort(site, Limit::Tokens);
        } else if self.expander.active.len() > Limit::Nesting.most() {
            self.abort(site, Limit::Nesting);
        } else if !self.state.aborted {
            self.expander
                .active
                .push((definition.name, self.expander.pending.len()));
            self.expander.pending.extend(expansion.iter().rev());
        }
        None
    }

    /// Reads `( ... )` as at most `most` arguments. Returns them and the closing bracket.
    fn arguments(&mut self, name: &Token, most: usize) -> Option<(Vec<Vec<Token>>, Span)> {
        let mut arguments: Vec<Vec<Token>> = vec![Vec::new()];
        let mut depth = 0;
        loop {
            let at_end_of_file = self
                .state
                .stack
                .last()
                .is_none_or(|frame| frame.next == frame.file.tokens.len());
            if self.expander.peek().is_none() && (self.expander.floor.is_some() || at_end_of_file) {
                self.fail(name.span, Malformed::UnclosedCall(name.name));
                self.state.ambient |= Flags::AFTER_MISSING_INCLUDE;
                return None;
            }
            let Step::Token(token) = self.step() else {
                continue;
            };
            self.state.work += 1;
            depth += i32::from(token.kind == Kind::OpenParen)
                - i32::from(token.kind == Kind::CloseParen);
            match token.kind {
                Kind::OpenParen if depth == 1 => {}
                Kind::CloseParen if depth == 0 => return Some((arguments, token.span)),
                Kind::Comma if depth == 1 && arguments.len() < most => arguments.push(Vec::new()),
                _ => arguments.last_mut()?.push(token),
            }
        }
    }

    /// Expands a list of tokens without looking past its end.
    pub(super) fn expand_list(&mut self, tokens: &[Token], in_condition: bool) -> Vec<Token> {
        let Some(first) = tokens.first() else {
            return Vec::new();
        };
        if self.expander.depth > Limit::Nesting.most() || self.state.work > Limit::Tokens.most() {
            self.abort(
                first.span,
                if self.state.work > Limit::Tokens.most() {
                    Limit::Tokens
                } else {
                    Limit::Nesting
                },
            );
            return Vec::new();
        }
        // The mark keeps macros that end with the list apart from those that enclose it.
        let outer_active = self.expander.active.len();
        self.expander.pending.push(*first);
        let outer_floor = self.expander.floor.replace(self.expander.pending.len());
        self.expander.depth += 1;
        self.expander.pending.extend(tokens.iter().rev());
        let mut expanded = Vec::with_capacity(tokens.len());
        while let Some(token) = self.expander.next() {
            if in_condition && (token.is_word("defined") || token.name.starts_with("__has_")) {
                expanded.push(self.query(token));
            } else {
                expanded.extend(self.expand(token));
            }
        }
        self.expander.depth -= 1;
        self.expander.floor = outer_floor;
        self.expander.pending.pop();
        self.expander.active.truncate(outer_active);
        expanded
    }

    /// Evaluates `defined X`, `defined(X)`, `__has_include(...)` and their kin.
    fn query(&mut self, operator: Token) -> Token {
        let operand = match self.next_is_open_paren() {
            true => self
                .arguments(&operator, 1)
                .and_then(|(mut arguments, _)| arguments.pop())
                .unwrap_or_default(),
            false => self.expander.next().into_iter().collect(),
        };
        let holds = match (operator.name.as_str(), operand.as_slice()) {
            ("defined", [name]) if name.kind == Kind::Word => self.is_defined(name),
            ("defined", _) => return operator,
            ("__has_include", _) => self.has_include(&operand),
            _ => false,
        };
        self.make_literal(Kind::Number, if holds { "1" } else { "0" }, operator.span)
    }

    pub(super) fn is_defined(&mut self, name: &Token) -> bool {
        let Some(definition) = self.state.macros.get(&name.name).cloned() else {
            let always = ["__LINE__", "__FILE__", "__has_include"].contains(&name.name.as_str());
            return always || predefined(name.name, &self.state.dialect).is_some();
        };
        self.note_macro(name, name.span.at_start(), &definition);
        true
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Token>],
        site: Span,
    ) -> Vec<Token> {
        let body = &definition.body;
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        let mut result: Vec<Token> = Vec::with_capacity(body.len());
        // Whether `##` came before this token, and whether its left side gave any token.
        let (mut pasting, mut has_left) = (false, false);
        let mut index = 0;
        // A body that gives no tokens must still be read.
        self.state.work += body.len() * (1 + arguments.len()) / 16;
        while let Some(token) = body
            .get(index)
            .filter(|_| result.len().max(self.state.work) <= Limit::Tokens.most())
        {
            index += 1;
            let next = body.get(index);
            if token.kind == Kind::Paste {
                pasting = true;
                continue;
            }
            let start = result.len();
            if let Some(parameter) = next
                .filter(|_| token.kind == Kind::Hash)
                .and_then(|next| definition.parameter(next))
            {
                let text = format!(
                    "\"{}\"",
                    self.spell(&arguments[parameter])
                        .replace('\\', "\\\\")
                        .replace('"', "\\\"")
                );
                self.state.work += text.len();
                result.push(self.make_literal(Kind::String, &text, site));
                index += 1;
            } else if let Some(parameter) = definition.parameter(token) {
                let is_rest = definition.variadic && parameter + 1 == arguments.len();
                if pasting && is_rest && result.last().is_some_and(|last| last.kind == Kind::Comma)
                {
                    // `, ## __VA_ARGS__` drops the comma when there are no arguments.
                    result.truncate(start - usize::from(arguments[parameter].is_empty()));
                    pasting = false;
                }
                if pasting || next.is_some_and(|next| next.kind == Kind::Paste) {
                    result.extend(&arguments[parameter]);
                } else {
                    result.extend(
                        expanded[parameter]
                            .get_or_insert_with(|| self.expand_list(&arguments[parameter], false))
                            .iter(),
                    );
                }
                if let Some(first) = result.get_mut(start) {
                    first.flags = first
                        .flags
                        .difference(Flags::SPACE_BEFORE | Flags::LINE_START)
                        | token.flags;
                }
            } else {
                let mut copy = *token;
                copy.span = site;
                copy.flags |= Flags::FROM_MACRO;
                result.push(copy);
            }
            let gave_tokens = result.len() > start;
            if pasting && has_left && gave_tokens {
                self.paste(&mut result, start, site);
            }
            has_left = gave_tokens || pasting && has_left;
            pasting = false;
        }
        result
    }

    /// Joins the token at `right` to the one before it.
    fn paste(&mut self, tokens: &mut Vec<Token>, right: usize, site: Span) {
        let text = format!(
            "{}{}",
            self.text(&tokens[right - 1]),
            self.text(&tokens[right])
        );
        self.state.work += text.len();
        match lex(&text)[..] {
            _ if self.state.work > Limit::Tokens.most() => self.abort(site, Limit::Tokens),
            [joined] => {
                let spacing = tokens[right - 1].flags & Flags::SPACE_BEFORE;
                tokens[right - 1] = if joined.kind.is_literal() {
                    self.make_literal(
                        joined.kind,
                        &text[joined.start as usize..joined.end as usize],
                        site,
                    )
                } else {
                    Token::synthetic(joined.kind, joined.name, site)
                };
                tokens[right - 1].flags |= spacing;
                tokens.remove(right);
            }
            // FXC and the engines' own preprocessors leave the two tokens side by side.
            _ if self.state.dialect.target.is_shader_model_6() => {
                self.fail(site, Malformed::BadPaste(text))
            }
            _ => {}
        }
    }
}
