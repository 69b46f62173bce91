//! Variables, functions, typedefs, namespaces and templates.

use super::{
    Annotation, DeclId, DeclKind, Declarator, ExprId, ExprKind, Function, NameKind, Parser,
    Specifiers, TemplateParameter, TokenId, Tokens, Variables,
};
use crate::preprocess::Kind;
use crate::source::Name;

impl Parser<'_> {
    /// A declaration in a file, namespace, struct or block. It always consumes something.
    pub(super) fn outer_declaration(&mut self) -> DeclId {
        self.begin_unit();
        let start = self.at;
        let declaration = self.within_unfinished_line(|this| {
            this.nested(|this| this.declaration(Specifiers::default()))
        });
        if self.at == start {
            self.skip();
        }
        self.end_unit();
        declaration
    }

    pub(super) fn declaration(&mut self, mut specifiers: Specifiers) -> DeclId {
        let start = self.at;
        self.specifiers(&mut specifiers);
        let next = self.kind_ahead(1);
        let kind = match self.word() {
            "precision" if self.glsl && next == Kind::Word => {
                self.bump();
                let ty = self.qualified_type();
                self.finish_statement();
                DeclKind::Precision(ty)
            }
            _ if self.glsl => self.glsl_declaration(start, specifiers),
            "cbuffer" | "tbuffer" => self.constant_buffer(specifiers),
            "namespace" => self.namespace(),
            "template" => self.template(specifiers),
            "using" => self.using(start),
            "typedef" => {
                self.bump();
                self.specifiers(&mut specifiers);
                let ty = self.type_specifier();
                DeclKind::Typedef(self.variables(start, specifiers, ty, None, NameKind::Type))
            }
            "_Static_assert" | "static_assert" if next == Kind::OpenParen => {
                self.bump();
                let arguments = self.call_arguments();
                self.finish_statement();
                DeclKind::StaticAssert(arguments)
            }
            word if ["technique", "technique10", "technique11", "fxgroup"]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(word)) =>
            {
                self.bump();
                self.eat(Kind::Word);
                self.annotations();
                self.skip_group(Kind::OpenBrace, Kind::CloseBrace);
                DeclKind::Other
            }
            "public" | "private" | "protected" if next == Kind::Colon => {
                self.bump();
                self.bump();
                DeclKind::Other
            }
            _ if self.eat(Kind::Semicolon) => DeclKind::Other,
            _ => self.typed_declaration(start, specifiers),
        };
        self.add_decl(start, kind)
    }

    fn glsl_declaration(&mut self, start: usize, specifiers: Specifiers) -> DeclKind {
        let is_qualified = !specifiers.words.is_empty();
        let next = self.kind_ahead(1);
        if is_qualified
            && self.is_at(Kind::Word)
            && self.word() != "struct"
            && next == Kind::OpenBrace
        {
            return self.interface_block(specifiers);
        }
        let only_names = self.is_at(Kind::Word)
            && matches!(next, Kind::Semicolon | Kind::Comma)
            && !self.is_type(self.at);
        let lacks_semicolon = self.current().starts_line()
            && matches!(self.word(), "in" | "out")
            && self.token(self.at + 1).starts_line();
        if !(self.is_at(Kind::Semicolon) || is_qualified && (only_names || lacks_semicolon)) {
            return self.typed_declaration(start, specifiers);
        }
        let mut names = Vec::new();
        while let Some(name) = self.take(Kind::Word) {
            names.push(name);
            self.eat(Kind::Comma);
        }
        self.finish_statement();
        DeclKind::Qualifiers { specifiers, names }
    }

    fn typed_declaration(&mut self, start: usize, mut specifiers: Specifiers) -> DeclKind {
        if !self.glsl && self.word() == "operator" {
            let name = self.bump();
            let result = self.qualified_type();
            return self.function(
                specifiers,
                result,
                None,
                (Name::new("operator conversion"), name.into()),
            );
        }
        let ty = self.type_specifier();
        if !self.glsl && !self.current().starts_line() {
            self.specifiers(&mut specifiers);
        }
        let defines_type = matches!(self.tree[ty].kind, ExprKind::Definition(_));
        let ends_here = self.is_at(Kind::Semicolon)
            || defines_type && (!self.is_at(Kind::Word) || self.is_at_new_statement());
        if ends_here {
            self.finish_statement();
            return DeclKind::Variables(Variables {
                specifiers,
                ty,
                declarators: Vec::new(),
                tokens: self.since(start),
            });
        }
        let scope = self.declarator_scope();
        if !self.glsl && self.word() == "operator" {
            let name = self.operator_name();
            return self.function(specifiers, ty, scope, name);
        }
        let is_specialization = !self.glsl
            && self.kind_ahead(1) == Kind::Less
            && self.has_template_arguments(self.at)
            && self
                .angle_end(self.at + 1)
                .is_some_and(|end| self.token(end).kind == Kind::OpenParen);
        if self.is_at(Kind::Word)
            && (self.kind_ahead(1) == Kind::OpenParen || is_specialization)
            && !self.is_at_new_statement()
        {
            let name = self.bump();
            return self.function(specifiers, ty, scope, (self.tree[name].name, name.into()));
        }
        DeclKind::Variables(self.variables(start, specifiers, ty, scope, NameKind::Value))
    }

    /// The `S::` or `S<T>::` before the name of a member that is defined outside its struct.
    fn declarator_scope(&mut self) -> Option<ExprId> {
        let mut scope = None;
        let start = self.at;
        while !self.glsl
            && self.is_at(Kind::Word)
            && matches!(self.kind_ahead(1), Kind::Scope | Kind::Less | Kind::Word)
            && self
                .type_end(self.at)
                .is_some_and(|(_, last)| last > self.at)
        {
            let name = self.bump();
            let mut base = self.add_expr(
                start,
                if scope.is_some() {
                    ExprKind::Scoped { scope, name }
                } else {
                    ExprKind::Name(name)
                },
            );
            if self.is_at(Kind::Less) {
                let arguments = self.template_arguments();
                base = self.add_expr(start, ExprKind::Generic { base, arguments });
            }
            self.expect(Kind::Scope);
            scope = Some(base);
        }
        scope
    }

    fn operator_name(&mut self) -> (Name, Tokens) {
        let start = self.at;
        self.bump();
        let mut name = format!("operator{}", self.current_text());
        let symbol = self.bump();
        if matches!(self.tree[symbol].kind, Kind::OpenParen | Kind::OpenBracket) {
            name += self.current_text();
            self.bump();
        }
        (Name::new(&name), self.since(start))
    }

    fn variables(
        &mut self,
        start: usize,
        specifiers: Specifiers,
        ty: ExprId,
        scope: Option<ExprId>,
        kind: NameKind,
    ) -> Variables {
        let mut declarators = Vec::with_capacity(1);
        let mut has_state_block = false;
        // A bit field without a name is padding.
        if !self.glsl && self.is_at(Kind::Colon) && self.kind_ahead(1) == Kind::Number {
            declarators.push(self.declarator(None));
            self.finish_statement();
            return Variables {
                specifiers,
                ty,
                declarators,
                tokens: self.since(start),
            };
        }
        while let Some(name) = self.expect_name() {
            self.declare(name, kind);
            let mut declarator = self.declarator(Some(name));
            declarator.scope = scope;
            let may_hold_states = !self.in_function
                || self.kind_ahead(2) == Kind::Assign && !self.current().starts_line();
            if !self.glsl && may_hold_states && self.is_at(Kind::OpenBrace) && !self.failed {
                self.skip_group(Kind::OpenBrace, Kind::CloseBrace);
                has_state_block = true;
            }
            declarators.push(declarator);
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        if !has_state_block || self.is_at(Kind::Semicolon) {
            self.finish_statement();
        }
        Variables {
            specifiers,
            ty,
            declarators,
            tokens: self.since(start),
        }
    }

    /// What follows a declared name.
    pub(super) fn declarator(&mut self, name: Option<TokenId>) -> Declarator {
        let dimensions = self.list(|this| {
            (this.is_at(Kind::OpenBracket) && !this.is_at_attribute()).then(|| this.subscript())
        });
        let mut annotations = self.annotations();
        let mut initializer = None;
        if self.eat(Kind::Assign) {
            if !self.glsl
                && matches!(
                    self.word(),
                    "sampler_state"
                        | "compile"
                        | "asm"
                        | "stateblock_state"
                        | "CompileShader"
                        | "ConstructGSWithSO"
                )
            {
                while !matches!(
                    self.current().kind,
                    Kind::OpenBrace | Kind::Semicolon | Kind::End
                ) {
                    self.bump();
                }
                if self.is_at(Kind::OpenBrace) {
                    self.skip_group(Kind::OpenBrace, Kind::CloseBrace);
                }
            } else {
                initializer = Some(self.initializer());
                annotations.extend(self.annotations());
            }
        }
        Declarator {
            name,
            scope: None,
            dimensions,
            annotations,
            initializer,
        }
    }

    fn function(
        &mut self,
        mut specifiers: Specifiers,
        mut result: ExprId,
        scope: Option<ExprId>,
        name: (Name, Tokens),
    ) -> DeclKind {
        let specialized = self.is_at(Kind::Less).then(|| self.template_arguments());
        let (names, outer) = (
            self.local_names.mark(),
            std::mem::replace(&mut self.in_function, true),
        );
        let parameters = self.parameters();
        if !self.glsl {
            // `float pair()[2]` returns an array.
            while self.is_at(Kind::OpenBracket)
                && !self.current().starts_line()
                && !self.is_at_attribute()
            {
                let (start, index) = (self.at, self.subscript());
                result = self.add_expr(
                    start,
                    ExprKind::Index {
                        base: result,
                        index,
                    },
                );
            }
            self.eat_word("const");
        }
        if self.kind_ahead(1) == Kind::OpenBracket {
            self.attributes(&mut specifiers.attributes);
        }
        let semantic = self
            .annotations()
            .into_iter()
            .find_map(|annotation| match annotation {
                Annotation::Semantic(semantic) => Some(semantic),
                _ => None,
            });
        while self.failed
            && !matches!(
                self.current().kind,
                Kind::OpenBrace | Kind::CloseBrace | Kind::Semicolon | Kind::End
            )
        {
            self.skip();
        }
        let damaged = self.failed;
        let body = self.is_at(Kind::OpenBrace).then(|| self.block());
        if body.is_none() {
            self.finish_statement();
        }
        (self.in_function, self.closing_function) = (outer, false);
        self.local_names.forget_since(names);
        let (name, name_tokens) = name;
        DeclKind::Function(Function {
            specifiers,
            result,
            name,
            name_tokens,
            scope,
            specialized,
            parameters,
            semantic,
            body,
            damaged,
        })
    }

    fn parameters(&mut self) -> Vec<Variables> {
        let mut parameters = Vec::new();
        self.expect(Kind::OpenParen);
        if self.kind_ahead(1) == Kind::CloseParen {
            self.eat_word("void");
        }
        while !self.is_at(Kind::CloseParen) || !parameters.is_empty() {
            let (start, mut specifiers) = (self.at, Specifiers::default());
            self.specifiers(&mut specifiers);
            if self.eat(Kind::Ellipsis) {
                break;
            }
            let ty = self.type_specifier();
            self.specifiers(&mut specifiers);
            let name = self.take(Kind::Word);
            name.inspect(|&name| self.declare(name, NameKind::Value));
            let declarators = vec![self.declarator(name)];
            parameters.push(Variables {
                specifiers,
                ty,
                declarators,
                tokens: self.since(start),
            });
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect(Kind::CloseParen);
        parameters
    }

    fn namespace(&mut self) -> DeclKind {
        self.bump();
        let name = self.take(Kind::Word);
        if !self.is_at(Kind::Scope) {
            return DeclKind::Namespace {
                name,
                members: self.members(),
            };
        }
        let start = self.at;
        let inner = self.nested(Self::namespace);
        DeclKind::Namespace {
            name,
            members: vec![self.add_decl(start, inner)],
        }
    }

    fn using(&mut self, start: usize) -> DeclKind {
        self.bump();
        let kind = if self.eat_word("namespace") {
            DeclKind::UsingNamespace(self.path(true))
        } else if self.kind_ahead(1) == Kind::Assign && self.is_at(Kind::Word) {
            let name = self.bump();
            self.declare(name, NameKind::Type);
            let mut specifiers = Specifiers::default();
            self.bump();
            self.specifiers(&mut specifiers);
            let ty = self.type_specifier();
            let declarators = vec![self.declarator(Some(name))];
            DeclKind::Typedef(Variables {
                specifiers,
                ty,
                declarators,
                tokens: self.since(start),
            })
        } else {
            DeclKind::Using(self.path(true))
        };
        self.finish_statement();
        kind
    }

    fn template(&mut self, specifiers: Specifiers) -> DeclKind {
        self.bump();
        if !self.is_at(Kind::Less) {
            // An explicit instantiation declares nothing new.
            self.nested(|this| this.declaration(Specifiers::default()));
            return DeclKind::Other;
        }
        let names = self.local_names.mark();
        let parameters = self.template_parameters();
        self.announce_template();
        let inner = self.nested(|this| this.declaration(specifiers));
        self.local_names.forget_since(names);
        DeclKind::Template { parameters, inner }
    }

    /// Declares the name of the template that starts here, so that its own body can use it.
    fn announce_template(&mut self) {
        let is_type = matches!(self.word(), "struct" | "class" | "using");
        let mut index = self.at + usize::from(is_type);
        while !is_type
            && (self.qualifier_at(index).is_some() || self.token(index).kind == Kind::OpenBracket)
        {
            index = if self.token(index).kind == Kind::Word {
                index + 1
            } else {
                self.group_end(index).unwrap_or(index + 1)
            };
        }
        let name = if is_type {
            Some(index)
        } else {
            self.type_end(index).map(|(end, _)| end)
        };
        if let Some(name) = name
            .map(|index| self.token(index))
            .filter(|token| token.kind == Kind::Word)
            .map(|token| token.name)
        {
            let is_known_type = self.user_name(name) == Some(NameKind::TypeTemplate);
            self.known.0.insert(
                name,
                if is_type || is_known_type {
                    NameKind::TypeTemplate
                } else {
                    NameKind::FunctionTemplate
                },
            );
        }
    }

    fn template_parameters(&mut self) -> Vec<TemplateParameter> {
        let mut parameters = Vec::new();
        self.expect(Kind::Less);
        while !self.is_at(Kind::Greater) {
            let is_template = self.eat_word("template");
            if is_template {
                self.nested(Self::template_parameters);
            }
            let is_type = matches!(self.word(), "typename" | "class")
                && !matches!(self.kind_ahead(2), Kind::Scope | Kind::Less)
                && self.eat(Kind::Word);
            let ty = (!is_type).then(|| self.qualified_type());
            let name = self.take(Kind::Word);
            let kind = if is_template {
                NameKind::TypeTemplate
            } else if is_type {
                NameKind::Type
            } else {
                NameKind::Value
            };
            name.inspect(|&name| self.local_names.declare(self.tree[name].name, kind));
            let default = self.eat(Kind::Assign).then(|| self.template_argument());
            parameters.push(TemplateParameter { name, ty, default });
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.close_angle();
        parameters
    }
}
