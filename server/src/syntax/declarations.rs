//! Tells the kinds of declaration apart, and parses the small ones.

use super::{CppForm, DeclId, DeclKind, ExprKind, NameKind, Parser, Specifiers};
use crate::dialect::Feature;
use crate::preprocess::Kind;

impl Parser<'_> {
    /// A declaration in a file, namespace, struct or block. It always consumes something.
    pub(super) fn outer_declaration(&mut self) -> DeclId {
        self.begin_statement();
        let start = self.at;
        let declaration = self.within_unfinished_line(|this| this.nested(Self::declaration));
        if self.at == start {
            self.skip();
        }
        self.note_damage();
        declaration
    }

    pub(super) fn declaration(&mut self) -> DeclId {
        self.declaration_after(Specifiers::default())
    }

    /// For a declaration some of whose specifiers are already read.
    pub(super) fn declaration_after(&mut self, mut specifiers: Specifiers) -> DeclId {
        let start = self.at;
        self.specifiers(&mut specifiers);
        let kind = if self.is_glsl() {
            self.glsl_declaration(start, specifiers)
        } else {
            self.hlsl_declaration(start, specifiers)
        };
        self.add_decl(start, kind)
    }

    fn hlsl_declaration(&mut self, start: usize, specifiers: Specifiers) -> DeclKind {
        if self.eat(Kind::Semicolon) {
            return DeclKind::Other;
        }
        let next = self.kind_ahead(1);
        match self.word() {
            "cbuffer" | "tbuffer" => self.constant_buffer(specifiers),
            "namespace" => self.namespace(),
            "template" => self.template(specifiers),
            "using" => self.using(start),
            "typedef" => self.typedef(start, specifiers),
            "operator" => self.conversion_operator(specifiers),
            "_Static_assert" | "static_assert" if next == Kind::OpenParen => self.static_assert(),
            "public" | "private" | "protected" if next == Kind::Colon => {
                self.bump();
                self.require_for(CppForm::AccessLabel, Feature::CppMembers);
                self.bump();
                DeclKind::Other
            }
            _ if self.is_at_technique() => self.technique(),
            _ => self.typed_declaration(start, specifiers),
        }
    }

    fn glsl_declaration(&mut self, start: usize, specifiers: Specifiers) -> DeclKind {
        if self.is_at_precision() {
            return self.precision();
        }
        if self.is_at(Kind::Semicolon) {
            return self.lone_qualifiers(specifiers);
        }
        if specifiers.words.is_empty() || !self.is_at(Kind::Word) {
            return self.typed_declaration(start, specifiers);
        }
        match self.kind_ahead(1) {
            Kind::OpenBrace if self.word() != "struct" => self.interface_block(specifiers),
            Kind::Semicolon | Kind::Comma if !self.is_type(self.at) => {
                self.lone_qualifiers(specifiers)
            }
            _ if self.is_at_direction_without_semicolon() => self.lone_qualifiers(specifiers),
            _ => self.typed_declaration(start, specifiers),
        }
    }

    fn is_at_direction_without_semicolon(&self) -> bool {
        let is_alone_on_line = self.is_at_line_start() && self.token(self.at + 1).starts_line();
        is_alone_on_line && matches!(self.word(), "in" | "out")
    }

    /// Variables, a function or the definition of a type.
    fn typed_declaration(&mut self, start: usize, mut specifiers: Specifiers) -> DeclKind {
        let ty = self.type_specifier();
        if !self.is_glsl() && !self.is_at_line_start() {
            self.specifiers(&mut specifiers);
        }
        let defines_type = matches!(self.tree[ty].kind, ExprKind::Definition(_));
        if self.is_at(Kind::Semicolon) || defines_type && !self.is_at_name() {
            self.finish_statement();
            return DeclKind::Variables(self.variables_since(start, specifiers, ty, Vec::new()));
        }
        let scope = self.declarator_scope();
        if let Some(name) = self.function_name() {
            return self.function(specifiers, ty, scope, name);
        }
        let declarators = self.declarators(scope, NameKind::Value);
        DeclKind::Variables(self.variables_since(start, specifiers, ty, declarators))
    }

    fn precision(&mut self) -> DeclKind {
        self.bump();
        let ty = self.qualified_type();
        self.finish_statement();
        DeclKind::Precision(ty)
    }

    /// What follows the qualifiers in `layout(triangles) in;` or `invariant gl_Position;`
    fn lone_qualifiers(&mut self, specifiers: Specifiers) -> DeclKind {
        let mut names = Vec::new();
        while let Some(name) = self.take(Kind::Word) {
            names.push(name);
            self.eat(Kind::Comma);
        }
        self.finish_statement();
        DeclKind::Qualifiers { specifiers, names }
    }

    fn typedef(&mut self, start: usize, mut specifiers: Specifiers) -> DeclKind {
        self.bump();
        self.specifiers(&mut specifiers);
        let ty = self.type_specifier();
        let declarators = self.declarators(None, NameKind::Type);
        DeclKind::Typedef(self.variables_since(start, specifiers, ty, declarators))
    }

    fn static_assert(&mut self) -> DeclKind {
        self.bump();
        let arguments = self.call_arguments();
        self.finish_statement();
        DeclKind::StaticAssert(arguments)
    }

    /// At the keyword, or at the `::` of `namespace a::b`.
    fn namespace(&mut self) -> DeclKind {
        self.bump();
        let name = self.take(Kind::Word);
        let members = if self.is_at(Kind::Scope) {
            let start = self.at;
            let inner = self.nested(Self::namespace);
            vec![self.add_decl(start, inner)]
        } else {
            self.members()
        };
        DeclKind::Namespace { name, members }
    }

    fn using(&mut self, start: usize) -> DeclKind {
        self.bump();
        let kind = if self.eat_word("namespace") {
            DeclKind::UsingNamespace(self.type_path())
        } else if self.is_at(Kind::Word) && self.kind_ahead(1) == Kind::Assign {
            self.alias(start)
        } else {
            DeclKind::Using(self.type_path())
        };
        self.finish_statement();
        kind
    }

    /// `Name = type`, after `using`.
    fn alias(&mut self, start: usize) -> DeclKind {
        let name = self.bump();
        self.declare(name, NameKind::Type);
        self.bump();
        let mut specifiers = Specifiers::default();
        self.specifiers(&mut specifiers);
        let ty = self.type_specifier();
        let declarators = vec![self.declarator(Some(name))];
        DeclKind::Typedef(self.variables_since(start, specifiers, ty, declarators))
    }
}
