//! Telling declarations, casts and template arguments from expressions, without consuming anything.

use super::{NameKind, Parser};
use crate::preprocess::Kind;
use crate::source::Name;
use crate::tables::numeric;
use crate::tables::objects::{self, Element, Traits};
use crate::tables::words::{self, Word, WordKind};

/// No real template argument list or array size is longer, and looking further would be quadratic.
pub(super) const LONGEST_LOOK: usize = 400;

const STATEMENT_WORDS: &[&str] = &[
    "if", "else", "for", "while", "do", "switch", "case", "default", "return", "break", "continue",
    "discard",
];

impl Parser<'_> {
    fn name_kind(&self, name: Name) -> Option<NameKind> {
        let language = self.dialect.language();
        if numeric::named(language, name).is_some() {
            return Some(NameKind::Type);
        }
        self.user_name(name)
            .or_else(|| match objects::named(language, name) {
                Some(kind) if matches!(kind.element, Element::Optional | Element::Required) => {
                    Some(NameKind::TypeTemplate)
                }
                Some(kind)
                    if self.glsl && (kind.is(Traits::Arithmetic) || name.starts_with("tensor")) =>
                {
                    Some(NameKind::TypeTemplate)
                }
                Some(_) => Some(NameKind::Type),
                None => (!self.glsl && (name == "vector" || name == "matrix"))
                    .then_some(NameKind::TypeTemplate),
            })
    }

    pub(super) fn is_type(&self, index: usize) -> bool {
        let token = self.token(index);
        token.kind == Kind::Word
            && matches!(
                self.name_kind(token.name),
                Some(NameKind::Type | NameKind::TypeTemplate)
            )
    }

    /// The qualifier at `index`, unless the word is being used as a name there.
    pub(super) fn qualifier_at(&self, index: usize) -> Option<&'static Word> {
        let (token, next) = (self.token(index), self.token(index + 1));
        (token.kind == Kind::Word).then_some(())?;
        let word = words::find(self.dialect.language(), token.name, WordKind::QUALIFIERS)?;
        let fits = match next.kind {
            Kind::Word => !self.is_type(index) && token.name != "spirv_type",
            Kind::OpenParen => {
                let is_spirv = token.name.starts_with("spirv_") && token.name != "spirv_type";
                self.glsl && (is_spirv || matches!(token.name.as_str(), "layout" | "subroutine"))
            }
            Kind::Semicolon => {
                self.glsl
                    && !self.in_function
                    && matches!(
                        token.name.as_str(),
                        "in" | "out" | "uniform" | "buffer" | "shared"
                    )
            }
            Kind::Scope | Kind::OpenBracket => !self.glsl && word.is(&[WordKind::Qualifier]),
            _ => false,
        };
        fits.then_some(word)
    }

    /// The index after the bracket that closes the one at `open`.
    pub(super) fn group_end(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        for index in open..open + LONGEST_LOOK {
            match self.token(index).kind {
                Kind::OpenParen | Kind::OpenBracket => depth += 1,
                Kind::CloseParen | Kind::CloseBracket if depth == 1 => return Some(index + 1),
                Kind::CloseParen | Kind::CloseBracket => depth -= 1,
                Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace | Kind::End => break,
                _ => {}
            }
        }
        None
    }

    /// The index after the `>` that closes the `<` at `open`.
    pub(super) fn angle_end(&self, open: usize) -> Option<usize> {
        let (mut depth, mut index) = (0, open);
        while index < open + LONGEST_LOOK {
            match self.token(index).kind {
                Kind::Less => depth += 1,
                Kind::Greater => depth -= 1,
                Kind::ShiftRight => depth -= 2,
                Kind::OpenParen | Kind::OpenBracket => index = self.group_end(index)? - 1,
                Kind::Semicolon
                | Kind::OpenBrace
                | Kind::CloseBrace
                | Kind::CloseParen
                | Kind::CloseBracket
                | Kind::Assign
                | Kind::End => break,
                _ => {}
            }
            index += 1;
            if depth <= 0 {
                return Some(index);
            }
        }
        None
    }

    /// Whether the `<` after the name at `index` opens template arguments in an expression.
    pub(super) fn has_template_arguments(&self, index: usize) -> bool {
        if self.token(index + 1).kind != Kind::Less {
            return false;
        }
        let before = self.token(index.saturating_sub(1));
        let in_builtin_namespace =
            before.kind == Kind::Scope && self.token(index.saturating_sub(2)).is_word("vk");
        let kind = self.name_kind(self.token(index).name);
        let is_template = matches!(
            kind,
            Some(NameKind::TypeTemplate | NameKind::FunctionTemplate)
        ) || before.is_word("template");
        if self.glsl {
            return is_template
                && self.angle_end(index + 1).is_some_and(|end| {
                    matches!(self.token(end).kind, Kind::OpenParen | Kind::OpenBracket)
                });
        }
        let Some(end) = self.angle_end(index + 1) else {
            return false;
        };
        let is_called = self.token(end).kind == Kind::OpenParen;
        let starts_with_type =
            || self.is_type(index + 2) && self.token(index + 3).kind != Kind::OpenParen;
        let is_member = before.kind == Kind::Dot;
        let loads = is_member && ["Load", "Store"].contains(&self.token(index).name.as_str());
        in_builtin_namespace
            || is_template && (!is_member || is_called)
            || is_called && (loads || starts_with_type())
    }

    /// The index after a type that starts at `index`, and the index of its last name.
    pub(super) fn type_end(&self, mut index: usize) -> Option<(usize, usize)> {
        if !self.glsl && self.token(index).is_word("unsigned") {
            if !self.is_type(index + 1) {
                return Some((index + 1, index));
            }
            index += 1;
        }
        index += usize::from(self.token(index).is_word("typename"));
        index += usize::from(self.token(index).kind == Kind::Scope);
        let mut name;
        let furthest = index + LONGEST_LOOK;
        loop {
            index += usize::from(!self.glsl && self.token(index).is_word("template"));
            (self.token(index).kind == Kind::Word && index < furthest).then_some(())?;
            name = index;
            index += 1;
            if self.token(index).kind == Kind::Less {
                index = self.angle_end(index)?;
            }
            if self.token(index).kind != Kind::Scope {
                break;
            }
            index += 1;
        }
        while self.token(index).kind == Kind::OpenBracket {
            index = self
                .group_end(index)
                .filter(|&end| end < furthest + LONGEST_LOOK)?;
        }
        Some((index, name))
    }

    pub(super) fn is_at_declaration(&self) -> bool {
        match self.word() {
            "struct" => return true,
            "typedef" | "class" | "enum" | "using" | "template" | "cbuffer" | "tbuffer"
            | "namespace" | "_Static_assert"
                if !self.glsl =>
            {
                return true;
            }
            "precision" if self.glsl => return self.kind_ahead(1) == Kind::Word,
            "spirv_type" if self.glsl => return true,
            word if STATEMENT_WORDS.contains(&word) => return false,
            _ => {}
        }
        if !matches!(
            self.kind_ahead(1),
            Kind::Word | Kind::Less | Kind::Scope | Kind::OpenBracket | Kind::OpenParen
        ) {
            return false;
        }
        if self.qualifier_at(self.at).is_some() {
            return true;
        }
        // A lone name, typed above the next statement, does not declare that statement's first word.
        self.type_end(self.at).is_some_and(|(end, name)| {
            let (next, after) = (self.token(end), self.token(end + 1).kind);
            let is_used = after == Kind::Dot
                || self.in_function && after == Kind::OpenParen
                || after.compounded().is_some();
            // `a < b || a > c` has the shape of a declaration, but `a` is no template.
            let is_comparison = self.token(name + 1).kind == Kind::Less
                && !self.is_type(name)
                && (name..end).any(|index| {
                    matches!(
                        self.token(index).kind,
                        Kind::And | Kind::Or | Kind::Xor | Kind::Question
                    )
                });
            next.kind == Kind::Word
                && !is_comparison
                && (!next.starts_line()
                    || self.is_type(name)
                        && !self.is_type(end)
                        && !is_used
                        && !STATEMENT_WORDS.contains(&next.text()))
        })
    }

    /// Whether a new line starts here with something that cannot continue an expression.
    pub(super) fn is_at_new_statement(&self) -> bool {
        self.current().starts_line()
            && (STATEMENT_WORDS.contains(&self.word())
                || self.is_at_attribute()
                || self.is_at_declaration() && !self.may_be_comparison())
    }

    /// `a < b || c > d` has the form of a declaration of `d`.
    fn may_be_comparison(&self) -> bool {
        self.type_end(self.at).is_some_and(|(_, name)| {
            self.token(name + 1).kind == Kind::Less
                && !self.is_type(name)
                && self.token(self.at).name != "vk"
                && self.word() != "template"
        })
    }

    pub(super) fn is_at_attribute(&self) -> bool {
        let is_known = || {
            words::find_ignoring_case(
                self.dialect.language(),
                self.token(self.at + 1).name,
                &[WordKind::Attribute],
            )
            .is_some()
        };
        self.is_at(Kind::OpenBracket)
            && (self.kind_ahead(1) == Kind::OpenBracket
                || !self.glsl && self.current().starts_line() && is_known())
    }

    pub(super) fn is_at_cast(&self) -> bool {
        let mut index = self.at + 1;
        while self.qualifier_at(index).is_some() || self.token(index).is_word("struct") {
            index += 1;
        }
        let Some((end, name)) = self
            .type_end(index)
            .filter(|&(end, _)| self.token(end).kind == Kind::CloseParen)
        else {
            return false;
        };
        let next = self.token(end + 1);
        let is_type = self.is_type(name) || self.token(name).name == "unsigned";
        match next.kind {
            Kind::Word | Kind::Number | Kind::Character | Kind::Bang | Kind::Tilde => {
                is_type || !next.starts_line()
            }
            Kind::OpenParen
            | Kind::Minus
            | Kind::Plus
            | Kind::Increment
            | Kind::Decrement
            | Kind::Scope
            | Kind::OpenBrace => is_type,
            _ => false,
        }
    }

    /// Whether a function's definition starts here, which inside another means that a `}` is missing.
    pub(super) fn is_at_function_definition(&self) -> bool {
        if matches!(self.kind_ahead(1), Kind::Assign | Kind::Dot)
            || self.kind_ahead(2) == Kind::Assign
        {
            return false;
        }
        let mut index = self.at;
        while self.token(index).kind == Kind::OpenBracket {
            let Some(end) = self.group_end(index) else {
                return false;
            };
            index = end;
        }
        while self.qualifier_at(index).is_some() {
            index += 1;
        }
        if STATEMENT_WORDS.contains(&self.token(index).text()) {
            return false;
        }
        let parameters = self
            .type_end(index)
            .map(|(end, _)| end + 1)
            .filter(|&open| {
                let name = self.token(open - 1);
                name.kind == Kind::Word
                    && !STATEMENT_WORDS.contains(&name.text())
                    && self.token(open).kind == Kind::OpenParen
            });
        parameters
            .and_then(|open| self.group_end(open))
            .is_some_and(|end| matches!(self.token(end).kind, Kind::OpenBrace | Kind::Colon))
    }
}
