//! Expressions, and the types that are written like them.

use super::{ExprId, ExprKind, ExprList, Parser};
use crate::preprocess::Kind;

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

    pub(super) fn assignment(&mut self) -> ExprId {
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
            while !matches!(self.current().kind, Kind::Semicolon | Kind::End)
                && !self.is_at_new_statement()
                && !self.eat(Kind::CloseBrace)
            {
                self.skip();
            }
        }
        self.add_expr(start, ExprKind::List(items))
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

    fn binary(&mut self, above: u8) -> ExprId {
        let start = self.at;
        let mut left = self.unary();
        loop {
            let operator = self.current().kind;
            let closes_template =
                self.in_template_arguments && matches!(operator, Kind::Greater | Kind::ShiftRight);
            let Some(precedence) = operator
                .precedence()
                .filter(|&precedence| precedence > above && !closes_template)
            else {
                return left;
            };
            self.bump();
            let right = self.binary(precedence);
            left = self.add_expr(start, ExprKind::Binary(operator, left, right));
        }
    }

    fn unary(&mut self) -> ExprId {
        let (start, kind) = (self.at, self.current().kind);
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
            Kind::OpenParen if !self.glsl && self.is_at_cast() => {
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
            _ => self.postfix(),
        }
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
            if this.glsl && this.kind_ahead(1) == Kind::CloseParen {
                this.eat_word("void");
            }
            this.separated(Kind::CloseParen, Self::assignment)
        })
    }

    pub(super) fn subscript(&mut self) -> ExprId {
        self.bracketed(Kind::CloseBracket, |this| {
            match this.is_at(Kind::CloseBracket) {
                true => this.add_expr(this.at, ExprKind::Omitted),
                false => this.expression(),
            }
        })
    }

    fn postfix(&mut self) -> ExprId {
        let start = self.at;
        let mut base = self.primary();
        loop {
            let kind = match self.current().kind {
                Kind::OpenParen => ExprKind::Call {
                    callee: base,
                    arguments: self.call_arguments(),
                },
                Kind::OpenBracket if !self.is_at_attribute() => ExprKind::Index {
                    base,
                    index: self.subscript(),
                },
                Kind::Dot => {
                    let dot = self.bump();
                    if !self.glsl && self.kind_ahead(1) == Kind::Word {
                        self.eat_word("template");
                    }
                    // `s.Base::field` names the field.
                    while self.kind_ahead(1) == Kind::Scope && self.eat(Kind::Word) {
                        self.bump();
                    }
                    let name = self.expect_name();
                    base = self.add_expr(start, ExprKind::Member { base, dot, name });
                    if !name.is_some_and(|name| self.has_template_arguments(name.0 as usize)) {
                        continue;
                    }
                    ExprKind::Generic {
                        base,
                        arguments: self.template_arguments(),
                    }
                }
                operator @ (Kind::Increment | Kind::Decrement)
                    if !(self.current().starts_line() && self.kind_ahead(1) == Kind::Word) =>
                {
                    self.bump();
                    ExprKind::Postfix(operator, base)
                }
                _ => return base,
            };
            base = self.add_expr(start, kind);
        }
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
            Kind::Word
                if !self.glsl
                    && matches!(self.word(), "unsigned" | "typename" | "unorm" | "snorm") =>
            {
                return self.qualified_type();
            }
            Kind::Word | Kind::Scope
                if self.at == self.unit_start || !self.is_at_new_statement() =>
            {
                return self.path(false);
            }
            _ => {
                self.expected("an expression");
                ExprKind::Hole
            }
        };
        self.add_expr(start, kind)
    }

    /// `a::b<c>::d`. Where a type must stand, every `<` opens template arguments.
    pub(super) fn path(&mut self, is_type: bool) -> ExprId {
        let start = self.at;
        let mut path = None;
        loop {
            if self.glsl && self.is_at(Kind::Scope) {
                self.expected("`.` before a member");
            }
            let scoped = self.eat(Kind::Scope);
            if scoped && self.kind_ahead(1) == Kind::Word {
                self.eat_word("template");
            }
            let Some(name) = (if scoped {
                self.expect_name()
            } else {
                self.take(Kind::Word)
            }) else {
                self.expected("a type");
                return self.add_expr(start, ExprKind::Hole);
            };
            let mut base = self.add_expr(
                start,
                if scoped {
                    ExprKind::Scoped { scope: path, name }
                } else {
                    ExprKind::Name(name)
                },
            );
            if self.is_at(Kind::Less) && (is_type || self.has_template_arguments(name.0 as usize)) {
                let arguments = self.template_arguments();
                base = self.add_expr(start, ExprKind::Generic { base, arguments });
            }
            if !self.is_at(Kind::Scope) || self.token(self.at + 1).is_word("operator") {
                return base;
            }
            path = Some(base);
        }
    }

    pub(super) fn template_arguments(&mut self) -> ExprList {
        self.bump();
        let arguments = self.separated(Kind::Greater, Self::template_argument);
        self.close_angle();
        arguments
    }

    pub(super) fn template_argument(&mut self) -> ExprId {
        let outer = std::mem::replace(&mut self.in_template_arguments, true);
        let is_type =
            self.qualifier_at(self.at).is_some() || matches!(self.word(), "struct" | "spirv_type");
        let argument = self.nested(if is_type {
            Self::qualified_type
        } else {
            Self::conditional
        });
        self.in_template_arguments = outer;
        argument
    }

    /// Takes one `>`, which may be the first half of `>>`.
    pub(super) fn close_angle(&mut self) {
        match self.current().kind {
            Kind::ShiftRight => self.tree.tokens[self.at].kind = Kind::Greater,
            Kind::GreaterEqual => self.tree.tokens[self.at].kind = Kind::Assign,
            _ => drop(self.expect(Kind::Greater)),
        }
    }

    /// A type whose qualifiers do not matter to us, as in `(const float)` and `<unorm float4>`.
    pub(super) fn qualified_type(&mut self) -> ExprId {
        while self.qualifier_at(self.at).is_some() {
            self.bump();
        }
        self.type_specifier()
    }

    pub(super) fn type_specifier(&mut self) -> ExprId {
        let start = self.at;
        let mut ty = match self.word() {
            "struct" => self.record_type(),
            "class" | "interface" if !self.glsl && self.kind_ahead(1) != Kind::Semicolon => {
                self.record_type()
            }
            "enum" if !self.glsl => self.enum_type(),
            "unsigned" if !self.glsl => {
                self.bump();
                let base = if self.is_type(self.at) {
                    self.path(true)
                } else {
                    self.add_expr(start, ExprKind::Omitted)
                };
                self.add_expr(start, ExprKind::Unsigned(base))
            }
            "spirv_type" if self.glsl => {
                self.bump();
                self.skip_group(Kind::OpenParen, Kind::CloseParen);
                self.add_expr(start, ExprKind::OpaqueType)
            }
            _ => {
                self.eat_word("typename");
                self.path(true)
            }
        };
        while self.is_at(Kind::OpenBracket) && !self.is_at_attribute() {
            let index = self.subscript();
            ty = self.add_expr(start, ExprKind::Index { base: ty, index });
        }
        ty
    }
}
