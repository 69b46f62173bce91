//! Structs, enums, constant buffers and interface blocks.

use super::{
    Block, DeclId, DeclKind, Enum, ExprId, ExprKind, Failure, NameKind, Parser, Record, Specifiers,
    TokenId,
};
use crate::preprocess::Kind;

impl Parser<'_> {
    /// `{ declarations }`
    pub(super) fn members(&mut self) -> Vec<DeclId> {
        let mut members = Vec::new();
        let end = self.loners.missing_close(self.at);
        if !self.claim_missing_open() && !self.expect(Kind::OpenBrace) {
            return members;
        }
        while !self.is_at_end_of_braces(end) {
            members.push(self.outer_declaration());
        }
        self.close_braces(end);
        members
    }

    fn declare_type(&mut self) -> Option<TokenId> {
        let name = self.is_at_name().then(|| self.bump())?;
        if self.user_name(self.tree[name].name) != Some(NameKind::TypeTemplate) {
            self.declare(name, NameKind::Type);
        }
        Some(name)
    }

    fn add_definition(&mut self, start: usize, kind: DeclKind) -> ExprId {
        let definition = self.add_decl(start, kind);
        self.add_expr(start, ExprKind::Definition(definition))
    }

    pub(super) fn record_type(&mut self) -> ExprId {
        let start = self.at;
        let keyword = self.bump();
        let mut attributes = Vec::new();
        self.attributes(&mut attributes);
        if let Some(ty) = self.mention_of_record(keyword) {
            return ty;
        }
        let name = self.declare_type();
        let specialized = self.optional_template_arguments();
        self.eat_word("final");
        let bases = self.bases();
        let members = self.unless_at(&[Kind::Semicolon], Self::members);
        let record = Record {
            name,
            attributes,
            specialized,
            bases,
            members,
        };
        self.add_definition(start, DeclKind::Record(record))
    }

    /// The `S` of `struct S s`, which only names a type. `None` for a definition.
    fn mention_of_record(&mut self, keyword: TokenId) -> Option<ExprId> {
        if self.is_glsl() {
            return self.forbidden_mention(keyword);
        }
        let after = self.token(self.type_at(self.at)?.end);
        let defines = matches!(after.kind, Kind::OpenBrace | Kind::Colon | Kind::Semicolon)
            || after.starts_line()
            || after.is_word("final");
        if defines {
            return None;
        }
        // It may also announce a struct that is defined later.
        if self.is_at(Kind::Word) && !self.is_type(self.at) {
            self.tree.skipped_words.push(self.current().name);
        }
        Some(self.type_path())
    }

    fn forbidden_mention(&mut self, keyword: TokenId) -> Option<ExprId> {
        if !self.is_type(self.at) || self.kind_ahead(1) != Kind::Word {
            return None;
        }
        let failure = Failure::Expected {
            wanted: "the type's name alone",
            found: Some(self.tree.text(keyword).to_owned()),
        };
        self.fail(self.tree[keyword].span, failure);
        Some(self.type_path())
    }

    /// `: public A, B`
    fn bases(&mut self) -> Vec<ExprId> {
        let mut bases = Vec::new();
        let mut separator = Kind::Colon;
        while self.eat(separator) {
            self.eat_word("public");
            bases.push(self.type_path());
            separator = Kind::Comma;
        }
        bases
    }

    pub(super) fn enum_type(&mut self) -> ExprId {
        let start = self.at;
        self.bump();
        let scoped = self.eat_word("class") || self.eat_word("struct");
        // `enum E e` only names a type.
        if self.is_at(Kind::Word) && self.kind_ahead(1) == Kind::Word {
            return self.type_path();
        }
        let name = self.declare_type();
        let base = self.after(Kind::Colon, Self::type_specifier);
        let items = self.enum_items();
        let definition = Enum {
            name,
            scoped,
            base,
            items,
        };
        self.add_definition(start, DeclKind::Enum(definition))
    }

    fn enum_items(&mut self) -> Vec<(TokenId, Option<ExprId>)> {
        let mut items = Vec::new();
        if !self.eat(Kind::OpenBrace) {
            return items;
        }
        while let Some(name) = self.take(Kind::Word) {
            let value = self.after(Kind::Assign, Self::conditional);
            items.push((name, value));
            if !self.is_at(Kind::CloseBrace) {
                self.expect(Kind::Comma);
            }
        }
        self.expect(Kind::CloseBrace);
        items
    }

    pub(super) fn constant_buffer(&mut self, specifiers: Specifiers) -> DeclKind {
        let keyword = Some(self.bump());
        let name = self.is_at_name().then(|| self.bump());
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
        let mut instance = None;
        if self.is_at_name() {
            let instance_name = self.bump();
            instance = Some(self.declarator(Some(instance_name)));
        }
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
