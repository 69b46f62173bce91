//! Types, and the paths that name both types and values.

use super::{ExprId, ExprKind, Parser, TokenId};
use crate::preprocess::Kind;

/// GLSL's keyword for a type that is given in SPIR-V.
pub(super) const SPIRV_TYPE: &str = "spirv_type";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    /// Every `<` opens template arguments.
    Type,
    Expression,
}

impl Parser<'_> {
    /// A type whose qualifiers do not matter to us, as in `(const float)` and `<unorm float4>`.
    pub(super) fn qualified_type(&mut self) -> ExprId {
        while self.qualifier_at(self.at).is_some() {
            self.bump();
        }
        self.type_specifier()
    }

    pub(super) fn type_specifier(&mut self) -> ExprId {
        let start = self.at;
        let mut base = if self.is_glsl() {
            self.glsl_element_type()
        } else {
            self.hlsl_element_type()
        };
        while self.is_at_subscript() {
            let index = self.subscript();
            base = self.add_expr(start, ExprKind::Index { base, index });
        }
        base
    }

    fn glsl_element_type(&mut self) -> ExprId {
        match self.word() {
            "struct" => self.record_type(),
            SPIRV_TYPE => self.spirv_type(),
            _ => self.named_type(),
        }
    }

    fn hlsl_element_type(&mut self) -> ExprId {
        match self.word() {
            "struct" => self.record_type(),
            "class" | "interface" if self.kind_ahead(1) != Kind::Semicolon => self.record_type(),
            "enum" => self.enum_type(),
            "unsigned" => self.unsigned_type(),
            _ => self.named_type(),
        }
    }

    fn named_type(&mut self) -> ExprId {
        self.eat_word("typename");
        self.type_path()
    }

    fn spirv_type(&mut self) -> ExprId {
        let start = self.at;
        self.bump();
        self.skip_group(Kind::OpenParen, Kind::CloseParen);
        self.add_expr(start, ExprKind::OpaqueType)
    }

    fn unsigned_type(&mut self) -> ExprId {
        let start = self.at;
        self.bump();
        let base = if self.is_type(self.at) {
            self.type_path()
        } else {
            self.add_expr(start, ExprKind::Omitted)
        };
        self.add_expr(start, ExprKind::Unsigned(base))
    }

    pub(super) fn type_path(&mut self) -> ExprId {
        self.path(Position::Type)
    }

    pub(super) fn expression_path(&mut self) -> ExprId {
        self.path(Position::Expression)
    }

    /// `a::b<c>::d`
    fn path(&mut self, position: Position) -> ExprId {
        let start = self.at;
        let mut scope = None;
        loop {
            let is_scoped = self.is_at(Kind::Scope);
            let name = if is_scoped {
                self.scoped_name()
            } else {
                self.take(Kind::Word)
            };
            let Some(name) = name else {
                self.expected("a type");
                return self.add_expr(start, ExprKind::Hole);
            };
            let kind = if is_scoped {
                ExprKind::Scoped { scope, name }
            } else {
                ExprKind::Name(name)
            };
            let mut path = self.add_expr(start, kind);
            if self.is_at(Kind::Less)
                && (position == Position::Type || self.has_template_arguments(name.0 as usize))
            {
                path = self.generic(start, path);
            }
            if !self.is_at(Kind::Scope) || self.token(self.at + 1).is_word("operator") {
                return path;
            }
            scope = Some(path);
        }
    }

    /// `::name`
    fn scoped_name(&mut self) -> Option<TokenId> {
        if self.is_glsl() {
            self.expected("`.` before a member");
        }
        self.bump();
        if self.kind_ahead(1) == Kind::Word {
            self.eat_word("template");
        }
        self.expect_name()
    }
}
