//! Expressions.

use super::{ExprId, ExprKind, ExprList, Parser};
use crate::dialect::Feature;
use crate::preprocess::Kind;

/// In an HLSL expression each starts a type, as in `unsigned int(1)`.
const TYPE_PREFIXES: &[&str] = &["unsigned", "typename", "unorm", "snorm"];

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> ExprId {
        let start = self.at;
        let mut left = self.assignment();
        while self.eat(Kind::Comma) {
            let right = self.assignment();
            left = self.add_expr(start, ExprKind::Binary(Kind::Comma, left, right));
        }
        left
    }

    fn assignment(&mut self) -> ExprId {
        self.nested(|this| {
            let start = this.at;
            let left = this.conditional();
            let operator = this.current().kind;
            if operator != Kind::Assign && operator.compounded().is_none() {
                return left;
            }
            this.bump();
            let right = this.initializer();
            this.add_expr(start, ExprKind::Assign(operator, left, right))
        })
    }

    pub(super) fn initializer(&mut self) -> ExprId {
        let start = self.at;
        if !self.eat(Kind::OpenBrace) {
            return self.assignment();
        }
        let items = self.nested(|this| this.separated(Kind::CloseBrace, Self::initializer));
        if !self.expect(Kind::CloseBrace) {
            self.skip_rest_of_list();
        }
        self.add_expr(start, ExprKind::List(items))
    }

    fn skip_rest_of_list(&mut self) {
        while !self.is_at_any(&[Kind::Semicolon, Kind::End]) && !self.is_at_new_statement() {
            if self.eat(Kind::CloseBrace) {
                return;
            }
            self.skip();
        }
    }

    pub(super) fn conditional(&mut self) -> ExprId {
        let start = self.at;
        let condition = self.binary(0);
        if !self.eat(Kind::Question) {
            return condition;
        }
        let then = self.expression();
        self.expect(Kind::Colon);
        let otherwise = self.assignment();
        self.add_expr(start, ExprKind::Ternary(condition, then, otherwise))
    }

    /// Takes the operators whose precedence is higher than `above`.
    fn binary(&mut self, above: u8) -> ExprId {
        let start = self.at;
        let mut left = self.unary();
        while let Some(precedence) = self.current().kind.precedence()
            && precedence > above
            && !self.is_at_end_of_template_arguments()
        {
            let operator = self.current().kind;
            self.bump();
            let right = self.binary(precedence);
            left = self.add_expr(start, ExprKind::Binary(operator, left, right));
        }
        left
    }

    fn is_at_end_of_template_arguments(&self) -> bool {
        self.in_template_arguments && self.is_at_any(&[Kind::Greater, Kind::ShiftRight])
    }

    fn unary(&mut self) -> ExprId {
        let start = self.at;
        let kind = self.current().kind;
        match kind {
            Kind::Plus
            | Kind::Minus
            | Kind::Bang
            | Kind::Tilde
            | Kind::Increment
            | Kind::Decrement => {
                self.bump();
                let operand = self.nested(Self::unary);
                self.add_expr(start, ExprKind::Prefix(kind, operand))
            }
            Kind::OpenParen if !self.is_glsl() && self.is_at_cast() => self.cast(),
            _ => self.postfix(),
        }
    }

    fn cast(&mut self) -> ExprId {
        let start = self.at;
        self.bump();
        let ty = self.qualified_type();
        self.expect(Kind::CloseParen);
        let value = if self.is_at(Kind::OpenBrace) {
            self.initializer()
        } else {
            self.nested(Self::unary)
        };
        self.add_expr(start, ExprKind::Cast { ty, value })
    }

    /// Parses inside brackets, where `>` is an operator again.
    fn bracketed<T>(&mut self, close: Kind, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.bump();
        let outer = std::mem::take(&mut self.in_template_arguments);
        let inside = parse(self);
        self.in_template_arguments = outer;
        self.expect(close);
        inside
    }

    pub(super) fn call_arguments(&mut self) -> ExprList {
        self.bracketed(Kind::CloseParen, |this| {
            if this.is_glsl() && this.kind_ahead(1) == Kind::CloseParen {
                this.eat_word("void");
            }
            this.separated(Kind::CloseParen, Self::assignment)
        })
    }

    pub(super) fn is_at_subscript(&self) -> bool {
        self.is_at(Kind::OpenBracket) && !self.is_at_attribute()
    }

    pub(super) fn subscript(&mut self) -> ExprId {
        self.bracketed(Kind::CloseBracket, |this| {
            if this.is_at(Kind::CloseBracket) {
                return this.add_expr(this.at, ExprKind::Omitted);
            }
            this.expression()
        })
    }

    fn postfix(&mut self) -> ExprId {
        let start = self.at;
        let mut base = self.primary();
        loop {
            let kind = self.current().kind;
            base = match kind {
                Kind::OpenParen => {
                    let arguments = self.call_arguments();
                    self.add_expr(
                        start,
                        ExprKind::Call {
                            callee: base,
                            arguments,
                        },
                    )
                }
                Kind::OpenBracket if self.is_at_subscript() => {
                    let index = self.subscript();
                    self.add_expr(start, ExprKind::Index { base, index })
                }
                Kind::Dot => self.member(start, base),
                Kind::Increment | Kind::Decrement if !self.is_at_prefix_of_new_line() => {
                    self.bump();
                    self.add_expr(start, ExprKind::Postfix(kind, base))
                }
                _ => return base,
            };
        }
    }

    /// `++i` below a line that lacks its `;`.
    fn is_at_prefix_of_new_line(&self) -> bool {
        self.is_at_line_start() && self.kind_ahead(1) == Kind::Word
    }

    /// `.name` or `.name<T>`, after `base`, which began at `start`.
    fn member(&mut self, start: usize, base: ExprId) -> ExprId {
        self.bump();
        if self.allows(Feature::Methods) && self.kind_ahead(1) == Kind::Word {
            self.eat_word("template");
        }
        // `s.Base::field` names the field.
        while self.kind_ahead(1) == Kind::Scope && self.eat(Kind::Word) {
            self.bump();
        }
        let name = self.expect_name();
        let member = self.add_expr(start, ExprKind::Member { base, name });
        if name.is_some_and(|name| self.has_template_arguments(name.0 as usize)) {
            return self.generic(start, member);
        }
        member
    }

    fn primary(&mut self) -> ExprId {
        let start = self.at;
        let kind = match self.current().kind {
            Kind::Number | Kind::Character => ExprKind::Literal(self.bump()),
            Kind::String => {
                let first = self.bump();
                while self.eat(Kind::String) {}
                ExprKind::Literal(first)
            }
            Kind::OpenParen => ExprKind::Paren(self.bracketed(Kind::CloseParen, Self::expression)),
            Kind::Word if matches!(self.word(), "true" | "false") => ExprKind::Literal(self.bump()),
            Kind::Word if !self.is_glsl() && TYPE_PREFIXES.contains(&self.word()) => {
                return self.qualified_type();
            }
            Kind::Word | Kind::Scope
                if self.at == self.statement_start || !self.is_at_new_statement() =>
            {
                return self.expression_path();
            }
            _ => {
                self.expected("an expression");
                ExprKind::Hole
            }
        };
        self.add_expr(start, kind)
    }
}
