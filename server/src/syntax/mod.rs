//! One error-tolerant recursive-descent parser for both languages.

mod declarations;
mod expressions;
mod lookahead;
mod records;
mod scopes;
mod specifiers;
mod statements;
mod tree;
mod unfinished;

use std::cell::OnceCell;

pub use tree::*;

use crate::dialect::Dialect;
use crate::preprocess::{Flags, Kind, Literals, Token};
use crate::source::{Limit, Name, SharedMap, Span};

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
    Limit(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum NameKind {
    Type,
    TypeTemplate,
    FunctionTemplate,
    /// A variable that hides a type.
    Value,
}

/// The names that decide how later text parses: `(a) - b` is a cast only if `a` is a type.
#[derive(Clone, Debug, Default)]
pub struct KnownNames(SharedMap<Name, NameKind>);

pub fn parse(
    mut tokens: Vec<Token>,
    literals: Literals,
    dialect: &Dialect,
    known: &mut KnownNames,
) -> (Tree, Vec<(Span, Failure)>) {
    let mut end = Token::synthetic(
        Kind::End,
        Name::empty(),
        tokens.last().map_or(Span::BUILTIN, |last| last.span),
    );
    end.flags = Flags::LINE_START | tokens.last().map_or(Flags::empty(), |last| last.flags);
    tokens.push(end);
    let (exprs, stmts) = (
        Vec::with_capacity(tokens.len() * 2 / 3),
        Vec::with_capacity(tokens.len() / 8),
    );
    let decls = Vec::with_capacity(tokens.len() / 12);
    let mut parser = Parser {
        end: tokens.len() - 1,
        lacks_a_brace: OnceCell::new(),
        tree: Tree {
            tokens,
            literals,
            exprs,
            stmts,
            decls,
            doubts: dialect.doubts(),
            ..Tree::default()
        },
        glsl: dialect.is_glsl(),
        dialect,
        known,
        local_names: scopes::LocalNames::default(),
        failures: Vec::new(),
        pending_lists: Vec::new(),
        at: 0,
        unit_start: 0,
        failed: false,
        last_failure: None,
        in_function: false,
        in_template_arguments: false,
        closing_function: false,
        aborted: false,
        depth: 0,
    };
    while !parser.is_at(Kind::End) {
        let declaration = parser.outer_declaration();
        parser.tree.top.push(declaration);
    }
    (parser.tree, parser.failures)
}

struct Parser<'a> {
    tree: Tree,
    dialect: &'a Dialect,
    glsl: bool,
    known: &'a mut KnownNames,
    /// Template parameters, and what the open blocks of a function declare.
    local_names: scopes::LocalNames,
    failures: Vec<(Span, Failure)>,
    /// The items of the lists being parsed, innermost last.
    pending_lists: Vec<ExprId>,
    at: usize,
    /// The `End` token.
    end: usize,
    lacks_a_brace: OnceCell<bool>,
    /// Where the current statement or declaration began.
    unit_start: usize,
    /// The current statement has had its one error.
    failed: bool,
    /// The `End` at which the last error was found.
    last_failure: Option<usize>,
    in_function: bool,
    in_template_arguments: bool,
    /// A `}` is missing, and every open block of the function ends here.
    closing_function: bool,
    aborted: bool,
    depth: usize,
}

impl Parser<'_> {
    fn token(&self, index: usize) -> &Token {
        &self.tree.tokens[index.min(self.end)]
    }

    fn lacks_a_brace(&self) -> bool {
        let count = |kind: Kind| {
            self.tree
                .tokens
                .iter()
                .filter(|token| token.kind == kind)
                .count()
        };
        *self
            .lacks_a_brace
            .get_or_init(|| count(Kind::OpenBrace) > count(Kind::CloseBrace))
    }

    fn current(&self) -> &Token {
        &self.tree.tokens[self.at]
    }

    fn kind_ahead(&self, by: usize) -> Kind {
        self.token(self.at + by).kind
    }

    fn is_at(&self, kind: Kind) -> bool {
        self.current().kind == kind
    }

    fn current_text(&self) -> &str {
        self.tree.text(TokenId(self.at as u32))
    }

    /// The current word, or nothing.
    fn word(&self) -> &'static str {
        if self.is_at(Kind::Word) {
            self.current().name.as_str()
        } else {
            ""
        }
    }

    fn bump(&mut self) -> TokenId {
        let id = TokenId(self.at as u32);
        self.at = (self.at + 1).min(self.end);
        id
    }

    fn take(&mut self, kind: Kind) -> Option<TokenId> {
        self.is_at(kind).then(|| self.bump())
    }

    fn eat(&mut self, kind: Kind) -> bool {
        self.take(kind).is_some()
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word && self.eat(Kind::Word)
    }

    fn since(&self, start: usize) -> Tokens {
        Tokens {
            first: TokenId(start as u32),
            last: TokenId(self.at.saturating_sub(1).max(start) as u32),
        }
    }

    fn expect(&mut self, kind: Kind) -> bool {
        let found = self.eat(kind);
        if !found {
            self.fail(
                self.token(self.at.saturating_sub(1)).span,
                Failure::Missing(kind),
            );
        }
        found
    }

    fn expected(&mut self, wanted: &'static str) {
        let found = *self.current();
        let belongs_before = found.starts_line() && self.at > self.unit_start;
        let span = if belongs_before {
            self.token(self.at - 1).span
        } else {
            found.span
        };
        let found = (found.kind != Kind::End).then(|| self.current_text().to_owned());
        self.fail(span, Failure::Expected { wanted, found });
    }

    fn expect_name(&mut self) -> Option<TokenId> {
        let name = if self.is_at_new_statement() {
            None
        } else {
            self.take(Kind::Word)
        };
        if name.is_none() {
            self.expected("a name");
        }
        name
    }

    fn fail(&mut self, span: Span, failure: Failure) {
        // All that is open ends at the end of the text, and one message says so.
        let is_echo = self.is_at(Kind::End) && self.last_failure.replace(self.at) == Some(self.at);
        if !self.failed && !self.aborted && !is_echo && !self.may_be_unseen_macro() {
            self.failures.push((span, failure));
        }
        self.failed = true;
    }

    /// Whether a macro that we cannot see may be the cause of an error here.
    fn may_be_unseen_macro(&self) -> bool {
        let target = &self.dialect.target;
        let looks_like_macro = |token: &Token| {
            let letters = token.name.trim_start_matches('_').as_bytes();
            let shouts = letters.len() > 1 && letters[..2].iter().all(u8::is_ascii_uppercase);
            token.kind == Kind::Word
                && shouts
                && !token.name.starts_with("SV_")
                && !token.name.starts_with("RW")
        };
        let nearby = &self.tree.tokens[self.unit_start.min(self.at)..=self.at];
        self.current().flags.contains(Flags::AFTER_MISSING_INCLUDE)
            || self.dialect.doubts().contains(crate::source::Doubts::UNMODELLED)
            // A macro call that was already reported.
            || nearby.iter().any(|token| token.is_broken_call())
            || (target.host.doubts.contains(crate::source::Doubts::UNSEEN_INCLUDER) || target.host.doubts.contains(crate::source::Doubts::HOST_MACROS)) && nearby.iter().any(looks_like_macro)
    }

    /// Starts a part of the text that gets at most one error.
    fn begin_unit(&mut self) {
        self.end_unit();
        self.unit_start = self.at;
    }

    fn end_unit(&mut self) {
        if std::mem::take(&mut self.failed) {
            let tokens = self.since(self.unit_start);
            self.tree.damaged.push(tokens);
        }
    }

    fn skip(&mut self) {
        if self.is_at(Kind::Word) {
            self.tree.skipped_words.push(self.current().name);
        }
        self.bump();
    }

    /// Passes over a bracket and all up to its partner.
    fn skip_group(&mut self, open: Kind, close: Kind) {
        let mut depth = 0;
        while !self.is_at(Kind::End) {
            depth += i32::from(self.is_at(open)) - i32::from(self.is_at(close));
            if self.failed {
                self.skip()
            } else {
                self.bump();
            }
            if depth <= 0 {
                break;
            }
        }
    }

    /// Ends a statement or declaration. After an error it finds where the next one starts.
    fn finish_statement(&mut self) {
        let was_intact = !self.failed;
        let has_ended = self.expect(Kind::Semicolon)
            || was_intact && self.current().starts_line() && self.at > self.unit_start;
        if !has_ended {
            while !self.eat(Kind::Semicolon)
                && !self.is_at(Kind::End)
                && !self.is_at(Kind::CloseBrace)
            {
                if self.at > self.unit_start && self.is_at_new_statement() {
                    break;
                }
                if self.is_at(Kind::OpenBrace) {
                    self.skip_group(Kind::OpenBrace, Kind::CloseBrace);
                    if self.current().starts_line() {
                        break;
                    }
                } else {
                    self.skip();
                }
            }
        }
        self.end_unit();
    }

    /// Runs `parse` one level deeper. Past the limit the rest of the text is dropped, and it then ends at once.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        if self.depth > Limit::Nesting.most() && !self.aborted {
            self.failures
                .push((self.current().span, Failure::Limit(Limit::Nesting)));
            (self.aborted, self.failed, self.at) = (true, true, self.end);
        }
        let result = parse(self);
        self.depth -= 1;
        result
    }

    fn add_expr(&mut self, start: usize, kind: ExprKind) -> ExprId {
        self.tree.exprs.push(Expr {
            kind,
            tokens: self.since(start),
        });
        ExprId(self.tree.exprs.len() as u32 - 1)
    }

    fn add_decl(&mut self, start: usize, kind: DeclKind) -> DeclId {
        self.tree.decls.push(Decl {
            kind,
            tokens: self.since(start),
        });
        DeclId(self.tree.decls.len() as u32 - 1)
    }

    /// Collects the expressions that `next` gives until it gives none.
    fn list(&mut self, mut next: impl FnMut(&mut Self) -> Option<ExprId>) -> ExprList {
        let mark = self.pending_lists.len();
        while let Some(item) = next(self) {
            self.pending_lists.push(item);
        }
        let list = ExprList {
            start: self.tree.lists.len() as u32,
            length: (self.pending_lists.len() - mark) as u32,
        };
        self.tree.lists.extend(self.pending_lists.drain(mark..));
        list
    }

    /// Items separated by commas, up to but without `close`.
    fn separated(&mut self, close: Kind, item: fn(&mut Self) -> ExprId) -> ExprList {
        let mut first = true;
        self.list(|this| {
            let goes_on = if std::mem::take(&mut first) {
                !this.is_at(close)
            } else {
                this.eat(Kind::Comma)
            };
            let trailing_comma = close == Kind::CloseBrace && this.is_at(close);
            (goes_on && !trailing_comma).then(|| item(this))
        })
    }

    fn declare(&mut self, name: TokenId, kind: NameKind) {
        let name = self.tree[name].name;
        if kind == NameKind::Value && self.user_name(name).is_none() {
            return;
        }
        if self.in_function {
            self.local_names.declare(name, kind);
        } else if kind != NameKind::Value {
            self.known.0.insert(name, kind);
        }
    }

    fn user_name(&self, name: Name) -> Option<NameKind> {
        self.local_names
            .get(name)
            .or_else(|| self.known.0.get(&name).copied())
    }
}
