//! The parser's state, and how it moves through the tokens.

use super::braces::{Indentation, Loners};
use super::scopes::LocalNames;
use super::{ExprId, Failure, KnownNames, TokenId, Tokens, Tree};
use crate::dialect::{Dialect, Feature, Language};
use crate::preprocess::{Flags, Kind, Literals, Token};
use crate::source::{Name, Span};

pub fn parse(
    mut tokens: Vec<Token>,
    literals: Literals,
    dialect: &Dialect,
    known: &mut KnownNames,
    indentation: Indentation<'_>,
) -> (Tree, Vec<(Span, Failure)>) {
    tokens.push(end_after(tokens.last()));
    let mut tree = Tree::without_nodes(tokens, literals, dialect.doubts());
    tree.known = known.among(&tree.tokens).collect();
    let mut parser = Parser::new(tree, dialect, known);
    parser.loners = Loners::of(&parser.tree.tokens, indentation);
    while !parser.is_at(Kind::End) {
        let declaration = parser.outer_declaration();
        parser.tree.top.push(declaration);
    }
    (parser.tree, parser.failures)
}

fn end_after(last: Option<&Token>) -> Token {
    let mut end = Token::synthetic(Kind::End, Name::empty(), Span::BUILTIN);
    end.flags = Flags::LINE_START;
    if let Some(last) = last {
        end.span = last.span;
        end.flags |= last.flags;
    }
    end
}

pub(super) struct Parser<'a> {
    pub tree: Tree,
    dialect: &'a Dialect,
    pub language: Language,
    pub known: &'a mut KnownNames,
    /// Template parameters, and what the open blocks of a function declare.
    pub local_names: LocalNames,
    pub failures: Vec<(Span, Failure)>,
    /// The items of the lists being parsed, innermost last.
    pub pending_lists: Vec<ExprId>,
    pub at: usize,
    /// The `End` token.
    pub end: usize,
    pub loners: Loners,
    /// The last token before which a `}` was missing. What would have followed that is missing too.
    pub unclosed_at: Option<usize>,
    /// Where the current statement or declaration began.
    pub statement_start: usize,
    /// The current statement has had its one failure.
    pub failed: bool,
    /// The last `End` at which a failure was found.
    pub failed_at_end: Option<usize>,
    pub in_function: bool,
    pub in_loop_start: bool,
    pub in_template_arguments: bool,
    pub aborted: bool,
    pub depth: usize,
}

impl<'a> Parser<'a> {
    fn new(tree: Tree, dialect: &'a Dialect, known: &'a mut KnownNames) -> Parser<'a> {
        Parser {
            end: tree.tokens.len() - 1,
            tree,
            dialect,
            language: dialect.language(),
            known,
            local_names: LocalNames::default(),
            failures: Vec::new(),
            pending_lists: Vec::new(),
            at: 0,
            loners: Loners::default(),
            unclosed_at: None,
            statement_start: 0,
            failed: false,
            failed_at_end: None,
            in_function: false,
            in_loop_start: false,
            in_template_arguments: false,
            aborted: false,
            depth: 0,
        }
    }

    /// Not for a gated feature: that parses where its gate is closed, so that a rule can say what it needs.
    pub fn allows(&self, feature: Feature) -> bool {
        self.dialect.allows(feature)
    }

    /// Only for where the grammars differ, and no feature says how.
    pub fn is_glsl(&self) -> bool {
        self.language == Language::Glsl
    }

    pub fn token(&self, index: usize) -> &Token {
        &self.tree.tokens[index.min(self.end)]
    }

    pub fn current(&self) -> &Token {
        &self.tree.tokens[self.at]
    }

    pub fn current_id(&self) -> TokenId {
        TokenId(self.at as u32)
    }

    pub fn current_text(&self) -> &str {
        self.tree.text(self.current_id())
    }

    /// At the very start, the current token.
    pub fn previous(&self) -> &Token {
        self.token(self.at.saturating_sub(1))
    }

    pub fn kind_at(&self, index: usize) -> Kind {
        self.token(index).kind
    }

    pub fn kind_ahead(&self, by: usize) -> Kind {
        self.kind_at(self.at + by)
    }

    pub fn is_at(&self, kind: Kind) -> bool {
        self.current().kind == kind
    }

    pub fn is_at_any(&self, kinds: &[Kind]) -> bool {
        kinds.contains(&self.current().kind)
    }

    pub fn is_at_line_start(&self) -> bool {
        self.current().starts_line()
    }

    /// The current word, or nothing.
    pub fn word(&self) -> &'static str {
        if self.is_at(Kind::Word) {
            self.current().name.as_str()
        } else {
            ""
        }
    }

    pub fn bump(&mut self) -> TokenId {
        let id = self.current_id();
        self.at = (self.at + 1).min(self.end);
        id
    }

    pub fn take(&mut self, kind: Kind) -> Option<TokenId> {
        if !self.is_at(kind) {
            return None;
        }
        Some(self.bump())
    }

    pub fn eat(&mut self, kind: Kind) -> bool {
        self.take(kind).is_some()
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word && self.eat(Kind::Word)
    }

    /// Parses what follows a token of this kind, if one stands here.
    pub fn after<T>(&mut self, kind: Kind, parse: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.take(kind)?;
        Some(parse(self))
    }

    /// Parses something that is left out if one of `ends` stands here.
    pub fn unless_at<T>(&mut self, ends: &[Kind], parse: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.is_at_any(ends) {
            return None;
        }
        Some(parse(self))
    }

    /// The tokens read since `start`, or that one if there are none.
    pub fn since(&self, start: usize) -> Tokens {
        Tokens {
            first: TokenId(start as u32),
            last: TokenId(self.at.saturating_sub(1).max(start) as u32),
        }
    }
}
