//! Structs, enums, constant buffers and interface blocks.

use super::{
    Block, DeclId, DeclKind, Enum, ExprId, ExprKind, NameKind, Parser, Record, Specifiers,
};
use crate::preprocess::Kind;

impl Parser<'_> {
    /// `{ declarations }`
    pub(super) fn members(&mut self) -> Vec<DeclId> {
        let mut members = Vec::new();
        if !self.expect(Kind::OpenBrace) {
            return members;
        }
        while !self.is_at(Kind::CloseBrace) && !self.is_at(Kind::End) {
            members.push(self.outer_declaration());
        }
        self.begin_unit();
        self.expect(Kind::CloseBrace);
        members
    }

    fn declare_type(&mut self) -> Option<super::TokenId> {
        let name = self.take(Kind::Word)?;
        if self.user_name(self.tree[name].name) != Some(NameKind::TypeTemplate) {
            self.declare(name, NameKind::Type);
        }
        Some(name)
    }

    pub(super) fn record_type(&mut self) -> ExprId {
        let start = self.at;
        self.bump();
        let mut attributes = Vec::new();
        self.attributes(&mut attributes);
        // `struct S s` only names a type.
        let defines = |end: usize| {
            matches!(
                self.token(end).kind,
                Kind::OpenBrace | Kind::Colon | Kind::Semicolon
            ) || self.token(end).starts_line()
        };
        if !self.glsl
            && self
                .type_end(self.at)
                .is_some_and(|(end, _)| !defines(end) && !self.token(end).is_word("final"))
        {
            // In HLSL it also announces a struct that is defined later.
            if self.is_at(Kind::Word) && !self.is_type(self.at) {
                self.tree.skipped_words.push(self.current().name);
            }
            return self.path(true);
        }
        if self.glsl && self.is_type(self.at) && self.kind_ahead(1) == Kind::Word {
            self.fail(
                self.token(start).span,
                super::Failure::Expected {
                    wanted: "the type's name alone",
                    found: Some(self.token(start).text().to_owned()),
                },
            );
            return self.path(true);
        }
        let name = self.declare_type();
        let specialized = self.is_at(Kind::Less).then(|| self.template_arguments());
        self.eat_word("final");
        let mut bases = Vec::new();
        while self.eat(if bases.is_empty() {
            Kind::Colon
        } else {
            Kind::Comma
        }) {
            self.eat_word("public");
            bases.push(self.path(true));
        }
        let members = (!self.is_at(Kind::Semicolon)).then(|| self.members());
        let record = self.add_decl(
            start,
            DeclKind::Record(Record {
                name,
                attributes,
                specialized,
                bases,
                members,
            }),
        );
        self.add_expr(start, ExprKind::Definition(record))
    }

    pub(super) fn enum_type(&mut self) -> ExprId {
        let start = self.at;
        self.bump();
        let scoped = self.eat_word("class") || self.eat_word("struct");
        if self.is_at(Kind::Word) && self.kind_ahead(1) == Kind::Word {
            return self.path(true);
        }
        let name = self.declare_type();
        let base = self.eat(Kind::Colon).then(|| self.type_specifier());
        let mut items = Vec::new();
        if self.eat(Kind::OpenBrace) {
            while let Some(item) = self.take(Kind::Word) {
                items.push((item, self.eat(Kind::Assign).then(|| self.conditional())));
                if !self.is_at(Kind::CloseBrace) {
                    self.expect(Kind::Comma);
                }
            }
            self.expect(Kind::CloseBrace);
        }
        let definition = self.add_decl(
            start,
            DeclKind::Enum(Enum {
                name,
                scoped,
                base,
                items,
            }),
        );
        self.add_expr(start, ExprKind::Definition(definition))
    }

    pub(super) fn constant_buffer(&mut self, specifiers: Specifiers) -> DeclKind {
        let keyword = Some(self.bump());
        let name = self.take(Kind::Word);
        let annotations = self.annotations();
        let members = self.members();
        DeclKind::Block(Block {
            specifiers,
            keyword,
            name,
            annotations,
            members,
            instance: None,
        })
    }

    pub(super) fn interface_block(&mut self, specifiers: Specifiers) -> DeclKind {
        let name = Some(self.bump());
        let members = self.members();
        let instance = (self.is_at(Kind::Word) && !self.is_at_new_statement()).then(|| self.bump());
        let instance = instance.map(|name| self.declarator(Some(name)));
        self.finish_statement();
        DeclKind::Block(Block {
            specifiers,
            keyword: None,
            name,
            annotations: Vec::new(),
            members,
            instance,
        })
    }
}
