//! Branches, loops and the labels of a switch.

use super::{DeclKind, Parser, Specifiers, StmtId, StmtKind};
use crate::preprocess::Kind;

impl Parser<'_> {
    /// `None` if none starts here.
    pub(super) fn control_statement(&mut self) -> Option<StmtKind> {
        let after_keyword: fn(&mut Self) -> StmtKind = match self.word() {
            "if" => Self::if_statement,
            "while" => Self::while_loop,
            "do" => Self::do_loop,
            "for" => Self::for_loop,
            "switch" => Self::switch,
            "case" if self.kind_ahead(1) != Kind::Assign => Self::case_label,
            "default" if self.kind_ahead(1) == Kind::Colon => Self::default_label,
            _ => return None,
        };
        self.bump();
        Some(after_keyword(self))
    }

    fn if_statement(&mut self) -> StmtKind {
        let condition = self.header();
        let then = self.body();
        let mut otherwise = None;
        if self.eat_word("else") {
            self.begin_statement();
            self.statement_start -= 1;
            otherwise = Some(self.body());
        }
        StmtKind::If {
            condition,
            then,
            otherwise,
        }
    }

    fn while_loop(&mut self) -> StmtKind {
        let condition = Some(self.header());
        let body = self.body();
        StmtKind::Loop {
            start: None,
            condition,
            step: None,
            body,
        }
    }

    fn do_loop(&mut self) -> StmtKind {
        let body = self.statement();
        self.begin_statement();
        let mut condition = None;
        if self.eat_word("while") {
            condition = Some(self.header());
            self.finish_statement();
        } else {
            self.expected("`while`");
        }
        StmtKind::Loop {
            start: None,
            condition,
            step: None,
            body,
        }
    }

    fn for_loop(&mut self) -> StmtKind {
        self.expect(Kind::OpenParen);
        let start = Some(self.loop_start());
        let condition = self.unless_at(&[Kind::Semicolon, Kind::CloseParen], Self::condition);
        self.expect(Kind::Semicolon);
        let step = self.unless_at(&[Kind::CloseParen], Self::expression);
        self.close_header();
        let body = self.below_header(self.failed, Self::body);
        StmtKind::Loop {
            start,
            condition,
            step,
            body,
        }
    }

    /// The first part of a `for` header, with its `;`.
    fn loop_start(&mut self) -> StmtId {
        let start = self.at;
        let header_start = self.statement_start;
        let damaged_before = self.tree.damaged.len();
        self.in_loop_start = true;
        let kind = if self.is_at_declaration() {
            StmtKind::Decl(self.declaration())
        } else {
            self.simple_statement()
        };
        self.in_loop_start = false;
        // The whole header gets one failure.
        if self.tree.damaged.len() > damaged_before {
            self.tree.damaged.pop();
            self.failed = true;
            self.statement_start = header_start;
        }
        self.add_stmt(start, kind)
    }

    fn switch(&mut self) -> StmtKind {
        let value = self.header();
        let body = self.body();
        StmtKind::Switch { value, body }
    }

    fn case_label(&mut self) -> StmtKind {
        let value = self.conditional();
        self.expect(Kind::Colon);
        StmtKind::Case(Some(value))
    }

    fn default_label(&mut self) -> StmtKind {
        self.expect(Kind::Colon);
        StmtKind::Case(None)
    }

    /// What follows a header. An unfinished header does not take the declaration below it into its scope.
    fn body(&mut self) -> StmtId {
        if self.claim_missing_open() {
            return self.nested(|this| this.block_until(None));
        }
        if self.failed && self.is_at_line_start() && self.is_at_declaration() {
            return self.add_stmt(self.at - 1, StmtKind::Empty);
        }
        self.statement()
    }

    /// `( condition )`
    fn header(&mut self) -> StmtId {
        self.expect(Kind::OpenParen);
        let condition = self.condition();
        self.close_header();
        condition
    }

    fn close_header(&mut self) {
        if self.expect(Kind::CloseParen) {
            return;
        }
        while !self.is_at_any(&[Kind::OpenBrace, Kind::CloseBrace, Kind::End])
            && !self.is_at_line_start()
        {
            self.skip();
        }
    }

    fn condition(&mut self) -> StmtId {
        let start = self.at;
        if !self.is_at_declaring_condition() {
            let value = self.expression();
            return self.add_stmt(start, StmtKind::Expr(value));
        }
        let mut specifiers = Specifiers::default();
        self.specifiers(&mut specifiers);
        let ty = self.type_specifier();
        let name = self.expect_name();
        let declarators = self.sole_declarator(name);
        let variables = self.variables_since(start, specifiers, ty, declarators);
        let declaration = self.add_decl(start, DeclKind::Variables(variables));
        self.add_stmt(start, StmtKind::Decl(declaration))
    }

    /// `bool hit = ...`
    fn is_at_declaring_condition(&self) -> bool {
        if self.failed && self.is_at_new_statement() {
            return false;
        }
        if self.qualifier_at(self.at).is_some() {
            return true;
        }
        let Some(ty) = self.type_at(self.at) else {
            return false;
        };
        self.kind_at(ty.end) == Kind::Word && self.kind_at(ty.end + 1) == Kind::Assign
    }
}
