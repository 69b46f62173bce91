//! Tells from the tokens before a name whether it is being declared. The declaration is seldom finished.

use super::Reader;
use crate::dialect::Feature;
use crate::preprocess::{Kind, RawToken};
use crate::sema::Symbol;
use crate::source::Name;
use crate::tables::directives::DirectiveKind;
use crate::tables::words::{self, Grammar, Qualifiers, WordKind};
use crate::tables::{numeric, objects};

/// How far the start of a type or of a statement is looked for.
const LONGEST_LOOK: usize = 400;
const MOST_NESTED_MACROS: usize = 8;

impl Reader<'_> {
    /// For the name that has this index, or would have, and starts at this offset.
    pub fn declares_at(&self, index: usize, offset: u32) -> bool {
        let Some(last) = index.checked_sub(1) else {
            return false;
        };
        let previous = &self.file.tokens[last];
        let is_on_its_line = self.file.line_of(previous.start) == self.file.line_of(offset);
        if let Some(line) = self.directive_at(last) {
            if !is_on_its_line {
                return false;
            }
            if let Some(is_new) = declares_in_macro_heading(line, previous) {
                return is_new;
            }
        }
        match previous.kind {
            Kind::Word => self.comes_before_new_name(previous.name, offset, is_on_its_line),
            Kind::Greater => self.closes_type(last, Kind::Less),
            Kind::CloseBracket => self.closes_type(last, Kind::OpenBracket),
            Kind::CloseBrace => is_on_its_line && self.closes_record(last),
            Kind::OpenBrace => self.opens_enum(last),
            Kind::Comma => self.continues_declaration(last),
            _ => false,
        }
    }

    /// Whether the name at this index is that of a function or a macro whose parameters follow.
    pub fn starts_parameters(&self, mut name: usize) -> bool {
        while self.follows(name, Kind::Scope) && self.follows(name - 1, Kind::Word) {
            name -= 2;
        }
        self.declares_at(name, self.file.tokens[name].start)
    }

    /// A word that we do not know, right before another, is taken for a type.
    fn comes_before_new_name(&self, mut word: Name, offset: u32, is_on_its_line: bool) -> bool {
        for _ in 0..MOST_NESTED_MACROS {
            let Some(defined) = self.unit.preprocessor().macros.get(&word) else {
                break;
            };
            match defined.body.last() {
                Some(last) if last.kind == Kind::Word => word = last.name,
                last => return last.is_some_and(|last| last.kind == Kind::Greater),
            }
        }
        if self.is_type(word, offset) {
            return true;
        }
        const GRAMMAR: &[WordKind] = &[WordKind::Keyword, WordKind::Qualifier, WordKind::Modifier];
        match words::find(self.unit.language(), word, GRAMMAR) {
            Some(keyword) => keyword.parses_as(Grammar::Declares),
            None => is_on_its_line && self.lookup(word, offset).is_none(),
        }
    }

    fn is_type(&self, word: Name, offset: u32) -> bool {
        let language = self.unit.language();
        if let Some(symbol) = self.lookup(word, offset) {
            return matches!(symbol, Symbol::Type(..) | Symbol::Template(_));
        }
        numeric::named(language, word).is_some()
            || objects::named(language, word).is_some()
            || words::table(language)
                .get(word)
                .is_some_and(|word| word.has(Qualifiers::TYPE))
    }

    /// The bracket that the one at `close` closes.
    fn opening(&self, close: usize, open: Kind) -> Option<usize> {
        let tokens = &self.file.tokens;
        let mut depth = 0;
        for index in (close.saturating_sub(LONGEST_LOOK)..=close).rev() {
            match tokens[index].kind {
                kind if kind == tokens[close].kind => depth += 1,
                kind if kind == open && depth == 1 => return Some(index),
                kind if kind == open => depth -= 1,
                _ => {}
            }
        }
        None
    }

    /// `Texture2D<float4>` or `float[3]`.
    fn closes_type(&self, close: usize, open: Kind) -> bool {
        let name = self
            .opening(close, open)
            .and_then(|open| self.before(open, 1));
        name.is_some_and(|name| self.is_type(name.name, name.start))
    }

    /// The tokens of the statement that are before this one.
    fn statement_before(&self, index: usize) -> &[RawToken] {
        let above = &self.file.tokens[index.saturating_sub(LONGEST_LOOK)..index];
        let ends_statement = |token: &RawToken| {
            matches!(
                token.kind,
                Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace
            )
        };
        above.rsplit(ends_statement).next().unwrap_or_default()
    }

    /// A variable may follow a struct, and an instance a block.
    fn closes_record(&self, close: usize) -> bool {
        let Some(open) = self.opening(close, Kind::OpenBrace) else {
            return false;
        };
        let [.., keyword, name] = self.statement_before(open) else {
            return false;
        };
        let is_qualifier =
            words::find(self.unit.language(), keyword.name, &[WordKind::Qualifier]).is_some();
        let is_block = is_qualifier && self.unit.dialect().allows(Feature::BlockInstances);
        name.kind == Kind::Word && is_block
            || [keyword, name].iter().any(|word| word.name == "struct")
    }

    fn opens_enum(&self, open: usize) -> bool {
        self.statement_before(open)
            .iter()
            .any(|word| word.name == "enum")
    }

    /// `float a = f(x, y),` but not `void f(float a,`.
    fn continues_declaration(&self, comma: usize) -> bool {
        let start = comma - self.statement_before(comma).len();
        if self.follows(start, Kind::OpenBrace) && self.opens_enum(start - 1) {
            return true;
        }
        let mut depth = 0;
        let mut has_declared = false;
        for index in (start..comma).rev() {
            let token = &self.file.tokens[index];
            match token.kind {
                Kind::CloseParen | Kind::CloseBracket => depth += 1,
                Kind::OpenParen | Kind::OpenBracket if depth > 0 => depth -= 1,
                Kind::OpenParen | Kind::OpenBracket => {
                    return has_declared
                        && self.before(index, 1).is_some_and(|word| word.name == "for");
                }
                Kind::Word if depth == 0 && !self.follows(index, Kind::Comma) => {
                    has_declared |=
                        self.directive_at(index).is_none() && self.declares_at(index, token.start);
                }
                _ => {}
            }
        }
        has_declared
    }
}

/// `None` past the heading of a `#define`, where its body is code.
fn declares_in_macro_heading(line: &[RawToken], previous: &RawToken) -> Option<bool> {
    if DirectiveKind::named(&line.first()?.name) != Some(DirectiveKind::Define) {
        return Some(false);
    }
    let typed = &line[..line.partition_point(|token| token.start <= previous.start)];
    match typed {
        [] => Some(false),
        [_] => Some(true),
        [_, _] => Some(false),
        [_, name, open, parameters @ ..]
            if open.kind == Kind::OpenParen && open.start == name.end =>
        {
            parameters
                .iter()
                .all(|token| token.kind != Kind::CloseParen)
                .then_some(true)
        }
        _ => None,
    }
}
