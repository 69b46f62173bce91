//! Blocks and simple statements.

use super::{ExprId, Failure, Parser, Specifiers, StmtId, StmtKind};
use crate::preprocess::Kind;
use crate::source::FileId;
use crate::tables::words::{self, Grammar, Word};

impl Parser<'_> {
    pub(super) fn block(&mut self) -> StmtId {
        let end = self.loners.missing_close(self.at);
        self.block_until(end)
    }

    /// `end` is where it ends if it lacks its `}`.
    pub(super) fn block_until(&mut self, end: Option<usize>) -> StmtId {
        let start = self.at;
        // The function that we have opened around a part of a shader ends with the text.
        let is_ours = self.current().span.file == FileId::GENERATED;
        let end = end.filter(|_| !is_ours);
        let outer_names = self.local_names.mark();
        self.eat(Kind::OpenBrace);
        let mut statements = Vec::new();
        while !self.is_at_end_of_braces(end) {
            if self.is_at_line_start() && self.is_at_function_definition() {
                if end.is_some() {
                    break;
                }
                self.refuse_nested_function();
            }
            let before = self.at;
            statements.push(self.within_unfinished_line(Self::statement));
            if self.at == before && !self.is_at(Kind::End) {
                self.skip();
            }
        }
        if !(is_ours && self.is_at(Kind::End)) {
            self.close_braces(end);
        }
        self.local_names.forget_since(outer_names);
        self.add_stmt(start, StmtKind::Block(statements))
    }

    fn refuse_nested_function(&mut self) {
        self.begin_statement();
        self.fail(self.current().span, Failure::NestedFunction);
        self.note_damage();
    }

    pub(super) fn statement(&mut self) -> StmtId {
        self.begin_statement();
        self.nested(Self::attributed_statement)
    }

    fn attributed_statement(&mut self) -> StmtId {
        let start = self.at;
        let mut specifiers = Specifiers::default();
        self.attributes(&mut specifiers.attributes);
        let kind = if self.is_at_declaration() {
            StmtKind::Decl(self.declaration_after(specifiers))
        } else if !specifiers.attributes.is_empty() {
            StmtKind::Attributed(specifiers.attributes, self.statement())
        } else if self.is_at(Kind::OpenBrace) {
            return self.block();
        } else if let Some(kind) = self.control_statement() {
            kind
        } else {
            self.simple_statement()
        };
        self.add_stmt(start, kind)
    }

    /// One that ends with `;`.
    pub(super) fn simple_statement(&mut self) -> StmtKind {
        if self.word() == "else" {
            self.expected("a statement");
            self.bump();
            return StmtKind::Empty;
        }
        let kind = if self.is_at(Kind::Semicolon) {
            StmtKind::Empty
        } else if self.eat_word("return") {
            StmtKind::Return(
                self.unless_at(&[Kind::Semicolon, Kind::CloseBrace], Self::returned_value),
            )
        } else if self.eat_word("break") {
            StmtKind::Break
        } else if self.eat_word("continue") {
            StmtKind::Continue
        } else if let Some(word) = self.terminator() {
            self.bump();
            StmtKind::Terminate(word)
        } else {
            StmtKind::Expr(self.expression())
        };
        self.finish_statement();
        kind
    }

    /// The keyword here, if it ends the invocation in this language.
    fn terminator(&self) -> Option<&'static Word> {
        let word = words::table(self.language).get(self.current().name)?;
        if !self.is_at(Kind::Word) || !word.parses_as(Grammar::Terminates) {
            return None;
        }
        // A shader without the extension may have a function of that name.
        let needs_extension = word
            .rows()
            .iter()
            .any(|row| !row.gate.extensions.is_empty());
        if needs_extension && self.kind_ahead(1) == Kind::OpenParen {
            return None;
        }
        Some(word)
    }

    fn returned_value(&mut self) -> ExprId {
        if self.is_at(Kind::OpenBrace) {
            self.initializer()
        } else {
            self.expression()
        }
    }
}
