//! Statements.

use super::{DeclKind, Failure, NameKind, Parser, Specifiers, Stmt, StmtId, StmtKind, Variables};
use crate::preprocess::Kind;
use crate::tables::words::{self, WordKind};

const TERMINATORS: &[&str] = &[
    "demote",
    "terminateInvocation",
    "terminateRayEXT",
    "ignoreIntersectionEXT",
];

impl Parser<'_> {
    fn add_stmt(&mut self, start: usize, kind: StmtKind) -> StmtId {
        self.tree.stmts.push(Stmt {
            kind,
            tokens: self.since(start),
        });
        StmtId(self.tree.stmts.len() as u32 - 1)
    }

    pub(super) fn block(&mut self) -> StmtId {
        let (start, names) = (self.at, self.local_names.mark());
        self.bump();
        let mut statements = Vec::new();
        while !self.is_at(Kind::CloseBrace) && !self.is_at(Kind::End) && !self.closing_function {
            let is_function = self.current().starts_line() && self.is_at_function_definition();
            if is_function && !self.lacks_a_brace() {
                self.begin_unit();
                self.fail(self.current().span, Failure::NestedFunction);
                self.end_unit();
            } else if is_function {
                self.begin_unit();
                self.fail(
                    self.token(self.at - 1).span,
                    Failure::Missing(Kind::CloseBrace),
                );
                self.tree
                    .damaged
                    .push(super::TokenId(self.at as u32 - 1).into());
                (self.failed, self.closing_function) = (false, true);
                break;
            }
            let before = self.at;
            statements.push(self.within_unfinished_line(Self::statement));
            if self.at == before && !self.is_at(Kind::End) {
                self.skip();
            }
        }
        self.begin_unit();
        if !self.closing_function {
            self.closing_function = !self.expect(Kind::CloseBrace);
        }
        self.local_names.forget_since(names);
        self.add_stmt(start, StmtKind::Block(statements))
    }

    fn statement(&mut self) -> StmtId {
        self.begin_unit();
        self.nested(|this| {
            let start = this.at;
            let mut specifiers = Specifiers::default();
            this.attributes(&mut specifiers.attributes);
            let kind = if this.is_at_declaration() {
                StmtKind::Decl(this.declaration(specifiers))
            } else if !specifiers.attributes.is_empty() {
                StmtKind::Attributed(specifiers.attributes, this.statement())
            } else if this.is_at(Kind::OpenBrace) {
                return this.block();
            } else {
                this.control_statement()
                    .unwrap_or_else(|| this.simple_statement())
            };
            this.add_stmt(start, kind)
        })
    }

    fn simple_statement(&mut self) -> StmtKind {
        let word = self.word();
        let terminates = word == "discard"
            || self.glsl && TERMINATORS.contains(&word) && self.kind_ahead(1) != Kind::OpenParen;
        let terminator = terminates
            .then(|| {
                words::find(
                    self.dialect.language(),
                    self.current().name,
                    &[WordKind::Keyword],
                )
            })
            .flatten();
        let kind = if self.is_at(Kind::Semicolon) {
            StmtKind::Empty
        } else if self.eat_word("return") {
            let has_value = !self.is_at(Kind::Semicolon) && !self.is_at(Kind::CloseBrace);
            StmtKind::Return(has_value.then(|| self.initializer_or_expression()))
        } else if self.eat_word("break") {
            StmtKind::Break
        } else if self.eat_word("continue") {
            StmtKind::Continue
        } else if let Some(word) = terminator {
            self.bump();
            StmtKind::Terminate(word)
        } else if word == "else" {
            self.expected("a statement");
            self.bump();
            return StmtKind::Empty;
        } else {
            StmtKind::Expr(self.expression())
        };
        self.finish_statement();
        kind
    }

    fn initializer_or_expression(&mut self) -> super::ExprId {
        if self.is_at(Kind::OpenBrace) {
            self.initializer()
        } else {
            self.expression()
        }
    }

    fn control_statement(&mut self) -> Option<StmtKind> {
        let word = self.word();
        let is_label = word == "case" && self.kind_ahead(1) != Kind::Assign
            || word == "default" && self.kind_ahead(1) == Kind::Colon;
        if !is_label && !matches!(word, "if" | "while" | "do" | "for" | "switch") {
            return None;
        }
        self.bump();
        Some(match word {
            "if" => {
                let (condition, then) = (self.header(), self.body());
                StmtKind::If {
                    condition,
                    then,
                    otherwise: self.eat_word("else").then(|| self.statement()),
                }
            }
            "while" => StmtKind::Loop {
                start: None,
                condition: Some(self.header()),
                step: None,
                body: self.body(),
            },
            "switch" => StmtKind::Switch {
                value: self.header(),
                body: self.statement(),
            },
            "for" => self.for_loop(),
            "do" => {
                let body = self.statement();
                self.begin_unit();
                if !self.eat_word("while") {
                    self.expected("`while`");
                    return Some(StmtKind::Loop {
                        start: None,
                        condition: None,
                        step: None,
                        body,
                    });
                }
                let condition = Some(self.header());
                self.finish_statement();
                StmtKind::Loop {
                    start: None,
                    condition,
                    step: None,
                    body,
                }
            }
            _ => {
                let value = (word == "case").then(|| self.conditional());
                self.expect(Kind::Colon);
                StmtKind::Case(value)
            }
        })
    }

    /// What follows a header. An unfinished header does not take the declaration below it into its scope.
    fn body(&mut self) -> StmtId {
        if self.failed && self.current().starts_afresh() && self.is_at_declaration() {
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

    fn condition(&mut self) -> StmtId {
        let start = self.at;
        let declares = self.qualifier_at(start).is_some()
            || self.type_end(start).is_some_and(|(end, _)| {
                self.token(end).kind == Kind::Word && self.token(end + 1).kind == Kind::Assign
            });
        if !declares || self.is_at_new_statement() && self.failed {
            let value = self.expression();
            return self.add_stmt(start, StmtKind::Expr(value));
        }
        let mut specifiers = Specifiers::default();
        self.specifiers(&mut specifiers);
        let (ty, name) = (self.type_specifier(), self.expect_name());
        name.inspect(|&name| self.declare(name, NameKind::Value));
        let declarators = vec![self.declarator(name)];
        let declaration = self.add_decl(
            start,
            DeclKind::Variables(Variables {
                specifiers,
                ty,
                declarators,
                tokens: self.since(start),
            }),
        );
        self.add_stmt(start, StmtKind::Decl(declaration))
    }

    fn close_header(&mut self) {
        if self.expect(Kind::CloseParen) {
            return;
        }
        while !matches!(
            self.current().kind,
            Kind::OpenBrace | Kind::CloseBrace | Kind::End
        ) && !self.current().starts_line()
        {
            self.skip();
        }
    }

    fn for_loop(&mut self) -> StmtKind {
        self.expect(Kind::OpenParen);
        let (errors, header_start) = (self.tree.damaged.len(), self.unit_start);
        let first = self.at;
        let kind = if self.is_at_declaration() {
            StmtKind::Decl(self.declaration(Specifiers::default()))
        } else {
            self.simple_statement()
        };
        let start = Some(self.add_stmt(first, kind));
        // The whole heading gets one error.
        if self.tree.damaged.len() > errors {
            self.tree.damaged.pop();
            (self.failed, self.unit_start) = (true, header_start);
        }
        let condition = (!self.is_at(Kind::Semicolon) && !self.is_at(Kind::CloseParen))
            .then(|| self.condition());
        self.expect(Kind::Semicolon);
        let step = (!self.is_at(Kind::CloseParen)).then(|| self.expression());
        self.close_header();
        StmtKind::Loop {
            start,
            condition,
            step,
            body: self.body(),
        }
    }
}
