//! Telling declarations, casts and template arguments from expressions, without consuming anything.

use super::types::SPIRV_TYPE;
use super::{NameKind, Parser};
use crate::preprocess::Kind;

/// No real template argument list or array size is longer, and looking further would be quadratic.
pub(super) const LONGEST_LOOK: usize = 400;

const STATEMENT_WORDS: &[&str] = &[
    "if", "else", "for", "while", "do", "switch", "case", "default", "return", "break", "continue",
    "discard",
];
const HLSL_DECLARATION_WORDS: &[&str] = &[
    "struct",
    "typedef",
    "class",
    "enum",
    "using",
    "template",
    "cbuffer",
    "tbuffer",
    "namespace",
    "_Static_assert",
];
const GLSL_DECLARATION_WORDS: &[&str] = &["struct", SPIRV_TYPE];
/// After any name in it, `<` opens template arguments.
const TEMPLATE_NAMESPACE: &str = "vk";
/// The builtin methods that take template arguments.
const TEMPLATE_METHODS: &[&str] = &["Load", "Store"];

/// Where something lies that has the form of a type.
#[derive(Clone, Copy)]
pub(super) struct TypeExtent {
    /// The index of its last name.
    pub name: usize,
    /// The index after it.
    pub end: usize,
}

impl Parser<'_> {
    /// The index after the bracket that closes the one at `open`.
    pub(super) fn group_end(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        for index in open..open + LONGEST_LOOK {
            match self.kind_at(index) {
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
        let mut depth = 0;
        let mut index = open;
        while index < open + LONGEST_LOOK {
            match self.kind_at(index) {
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

    /// The kind of the token after the `>` that closes the `<` at `open`.
    pub(super) fn kind_after_angles(&self, open: usize) -> Option<Kind> {
        Some(self.kind_at(self.angle_end(open)?))
    }

    /// Whether the `<` after the name at `index` opens template arguments in an expression.
    pub(super) fn has_template_arguments(&self, index: usize) -> bool {
        if self.kind_at(index + 1) != Kind::Less {
            return false;
        }
        let name = self.token(index).name;
        let before = self.token(index.saturating_sub(1));
        let is_template = before.is_word("template")
            || matches!(
                self.name_kind(name),
                Some(NameKind::TypeTemplate | NameKind::FunctionTemplate)
            );
        if self.is_glsl() {
            return is_template
                && matches!(
                    self.kind_after_angles(index + 1),
                    Some(Kind::OpenParen | Kind::OpenBracket)
                );
        }
        let Some(after) = self.kind_after_angles(index + 1) else {
            return false;
        };
        if before.kind == Kind::Scope
            && self
                .token(index.saturating_sub(2))
                .is_word(TEMPLATE_NAMESPACE)
        {
            return true;
        }
        let is_member = before.kind == Kind::Dot;
        if after != Kind::OpenParen {
            return is_template && !is_member;
        }
        if is_template || is_member && TEMPLATE_METHODS.contains(&name.as_str()) {
            return true;
        }
        // No comparison has a bare type on its right.
        self.is_type(index + 2) && self.kind_at(index + 3) != Kind::OpenParen
    }

    /// What has the form of a type, starting at `index`.
    pub(super) fn type_at(&self, mut index: usize) -> Option<TypeExtent> {
        if !self.is_glsl() && self.token(index).is_word("unsigned") {
            if !self.is_type(index + 1) {
                return Some(TypeExtent {
                    name: index,
                    end: index + 1,
                });
            }
            index += 1;
        }
        if self.token(index).is_word("typename") {
            index += 1;
        }
        if self.kind_at(index) == Kind::Scope {
            index += 1;
        }
        let mut ty = self.path_at(index)?;
        while self.kind_at(ty.end) == Kind::OpenBracket {
            ty.end = self.group_end(ty.end)?;
            if ty.end >= index + 2 * LONGEST_LOOK {
                return None;
            }
        }
        Some(ty)
    }

    /// `a::b<c>::d`
    fn path_at(&self, start: usize) -> Option<TypeExtent> {
        let mut name = start;
        loop {
            if !self.is_glsl() && self.token(name).is_word("template") {
                name += 1;
            }
            if self.kind_at(name) != Kind::Word || name >= start + LONGEST_LOOK {
                return None;
            }
            let mut end = name + 1;
            if self.kind_at(end) == Kind::Less {
                end = self.angle_end(end)?;
            }
            if self.kind_at(end) != Kind::Scope {
                return Some(TypeExtent { name, end });
            }
            name = end + 1;
        }
    }

    pub(super) fn is_at_declaration(&self) -> bool {
        let word = self.word();
        let starts_declaration = if self.is_glsl() {
            GLSL_DECLARATION_WORDS.contains(&word) || self.is_at_precision()
        } else {
            HLSL_DECLARATION_WORDS.contains(&word)
        };
        if starts_declaration {
            return true;
        }
        let may_go_on = matches!(
            self.kind_ahead(1),
            Kind::Word | Kind::Less | Kind::Scope | Kind::OpenBracket | Kind::OpenParen
        );
        if !may_go_on || STATEMENT_WORDS.contains(&word) {
            return false;
        }
        self.qualifier_at(self.at).is_some()
            || self
                .type_at(self.at)
                .is_some_and(|ty| self.declares_a_name(ty))
    }

    pub(super) fn is_at_precision(&self) -> bool {
        self.word() == "precision" && self.kind_ahead(1) == Kind::Word
    }

    fn declares_a_name(&self, ty: TypeExtent) -> bool {
        let next = self.token(ty.end);
        if next.kind != Kind::Word || self.is_surely_comparison(ty) {
            return false;
        }
        // A lone name, typed above the next statement, does not declare that statement's first word.
        !next.starts_line() || self.is_type(ty.name) && !self.may_start_statement(ty.end)
    }

    /// Whether the word at `index` looks more like the start of a statement than like a new name.
    fn may_start_statement(&self, index: usize) -> bool {
        let is_used = match self.kind_at(index + 1) {
            Kind::Dot => true,
            Kind::OpenParen => self.in_function,
            other => other.compounded().is_some(),
        };
        is_used || self.is_type(index) || self.is_statement_word(index)
    }

    fn is_statement_word(&self, index: usize) -> bool {
        STATEMENT_WORDS.contains(&self.token(index).name.as_str())
    }

    /// `a < b || c > d` has the form of a declaration of `d`, but `a` is no template.
    fn may_be_comparison(&self, ty: TypeExtent) -> bool {
        self.kind_at(ty.name + 1) == Kind::Less && !self.is_type(ty.name)
    }

    fn is_surely_comparison(&self, ty: TypeExtent) -> bool {
        let is_logic = |index| {
            matches!(
                self.kind_at(index),
                Kind::And | Kind::Or | Kind::Xor | Kind::Question
            )
        };
        self.may_be_comparison(ty) && (ty.name..ty.end).any(is_logic)
    }

    /// Whether a new line starts here with something that cannot continue an expression.
    pub(super) fn is_at_new_statement(&self) -> bool {
        if !self.is_at_line_start() {
            return false;
        }
        let starts_body = self.at > self.statement_start && self.loners.lacks_open_at(self.at);
        if starts_body || STATEMENT_WORDS.contains(&self.word()) || self.is_at_attribute() {
            return true;
        }
        if !self.is_at_declaration() {
            return false;
        }
        if matches!(self.word(), TEMPLATE_NAMESPACE | "template") {
            return true;
        }
        !self
            .type_at(self.at)
            .is_some_and(|ty| self.may_be_comparison(ty))
    }

    /// A statement that cannot stand outside a function.
    pub(super) fn is_at_plain_statement(&self) -> bool {
        let next = self.kind_ahead(1);
        let is_used = matches!(next, Kind::Assign | Kind::Dot) || next.compounded().is_some();
        self.is_statement_word(self.at) || self.is_at(Kind::Word) && is_used
    }

    /// Whether a word stands here that belongs to the current statement.
    pub(super) fn is_at_name(&self) -> bool {
        self.is_at(Kind::Word) && !self.is_at_new_statement() && self.unclosed_at != Some(self.at)
    }

    /// At a `(`.
    pub(super) fn is_at_cast(&self) -> bool {
        let mut index = self.at + 1;
        while self.qualifier_at(index).is_some() || self.token(index).is_word("struct") {
            index += 1;
        }
        let Some(ty) = self.type_at(index) else {
            return false;
        };
        if self.kind_at(ty.end) != Kind::CloseParen {
            return false;
        }
        let next = self.token(ty.end + 1);
        let is_type = self.is_type(ty.name) || self.token(ty.name).is_word("unsigned");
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
        let is_plainly_statement = matches!(self.kind_ahead(1), Kind::Assign | Kind::Dot)
            || self.kind_ahead(2) == Kind::Assign;
        if is_plainly_statement {
            return false;
        }
        self.function_heading_end()
            .is_some_and(|end| matches!(self.kind_at(end), Kind::OpenBrace | Kind::Colon))
    }

    /// The index after `[attribute] qualifier type name(...)`.
    fn function_heading_end(&self) -> Option<usize> {
        let mut index = self.at;
        while self.kind_at(index) == Kind::OpenBracket {
            index = self.group_end(index)?;
        }
        while self.qualifier_at(index).is_some() {
            index += 1;
        }
        if self.is_statement_word(index) {
            return None;
        }
        let name = self.type_at(index)?.end;
        let is_name = self.kind_at(name) == Kind::Word && !self.is_statement_word(name);
        if !is_name || self.kind_at(name + 1) != Kind::OpenParen {
            return None;
        }
        self.group_end(name + 1)
    }
}
