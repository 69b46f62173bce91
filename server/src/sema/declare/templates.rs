//! Declares HLSL 2021 templates. Each is checked once here, with unknown parameters.

use crate::dialect::Feature;
use crate::sema::symbols::{Saved, TemplateArgument};
use crate::sema::{Checker, Failure, StructKind, Symbol, Template, TemplateId, Value, Variable};
use crate::source::{Doubts, Name, Span};
use crate::syntax::{
    self, DeclId, DeclKind, ExprId, ExprKind, Record, TemplateParameter, TokenId, Tokens,
};

/// Of the declaration of a template.
impl Saved {
    pub fn parameters(&self) -> &[TemplateParameter] {
        match &self.tree[self.declaration].kind {
            DeclKind::Template { parameters, .. } => parameters,
            _ => &[],
        }
    }

    /// What follows `template <...>`.
    pub fn inner(&self) -> DeclId {
        match self.tree[self.declaration].kind {
            DeclKind::Template { inner, .. } => inner,
            _ => self.declaration,
        }
    }

    pub fn record(&self) -> Option<(&Record, Tokens)> {
        let tree = &self.tree;
        let DeclKind::Variables(variables) = &tree[self.inner()].kind else {
            return None;
        };
        let ExprKind::Definition(definition) = tree[variables.ty].kind else {
            return None;
        };
        match &tree[definition].kind {
            DeclKind::Record(record) => Some((record, tree[definition].tokens)),
            _ => None,
        }
    }
}

impl Checker<'_> {
    pub fn template_arguments(&mut self, exprs: &[ExprId]) -> Vec<TemplateArgument> {
        exprs
            .iter()
            .map(|&expr| self.template_argument(expr))
            .collect()
    }

    pub fn template_argument(&mut self, expr: ExprId) -> TemplateArgument {
        if self.names_type(expr) {
            return TemplateArgument::Type(self.resolve_type(expr));
        }
        let value = self.constant(expr).int();
        value.map_or(TemplateArgument::UNKNOWN, TemplateArgument::Int)
    }

    /// For a variable's type. In a struct, its own template's name needs none, nor does its base's.
    pub fn require_template_arguments(&mut self, ty: ExprId) {
        let ExprKind::Name(token) = self.tree[ty].kind else {
            return;
        };
        let name = self.name(token);
        let Some(Symbol::Template(template)) = self.lookup(name) else {
            return;
        };
        let parameters = self.model[template].primary.parameters();
        let has_defaults = parameters
            .iter()
            .all(|parameter| parameter.default.is_some());
        if !has_defaults && self.record.or(self.body.owner).is_none() && !self.context.generic {
            let most = parameters.len();
            self.fail(
                token,
                Failure::TemplateArguments {
                    name,
                    most,
                    given: 0,
                },
            );
        }
    }

    /// Makes a scope in which the parameters stand for the arguments, and enters it. Defaults fill the gaps.
    pub fn bind_parameters(
        &mut self,
        parameters: &[TemplateParameter],
        given: &[Option<TemplateArgument>],
    ) -> Vec<TemplateArgument> {
        self.scope = self.new_scope(None, Span::BUILTIN);
        let mut arguments = Vec::new();
        for (position, parameter) in parameters.iter().enumerate() {
            let argument = match (given.get(position), parameter.default) {
                (Some(&Some(argument)), _) => argument,
                (_, Some(default)) => self.template_argument(default),
                _ => TemplateArgument::UNKNOWN,
            };
            self.bind_parameter(parameter, argument);
            arguments.push(argument);
        }
        arguments
    }

    fn bind_parameter(&mut self, parameter: &TemplateParameter, argument: TemplateArgument) {
        let value_type = parameter.ty.map(|ty| self.resolve_type(ty));
        let Some(token) = parameter.name else { return };
        let span = self.tree.span(token);
        let Some(ty) = value_type else {
            return self.declare(token, Symbol::Type(argument.ty(), span));
        };
        let value = match argument {
            TemplateArgument::Int(value) => Value::Int(value),
            TemplateArgument::Type(_) => Value::Constant,
        };
        let constant = Variable::constant(self.name(token), span, ty, value).add_to(self.model);
        self.declare(token, Symbol::Variable(constant));
    }

    pub fn template(&mut self, declaration: DeclId) {
        let tokens = self.tree[declaration].tokens;
        self.require_feature(tokens.first, Feature::Templates);
        let saved = self.save(declaration);
        self.name_type_template(&saved);
        let was_generic = std::mem::replace(&mut self.context.generic, true);
        let locals = self.locals.suspend();
        let unknown = vec![Some(TemplateArgument::UNKNOWN); saved.parameters().len()];
        self.bind_parameters(saved.parameters(), &unknown);
        self.model[self.scope].extents.push(self.tree.span(tokens));
        self.generic_declaration(&saved);
        self.locals.resume(locals);
        self.context.generic = was_generic;
        self.scope = saved.scope;
    }

    fn generic_declaration(&mut self, saved: &Saved) {
        if let Some((record, tokens)) = saved.record() {
            return self.generic_struct(record, tokens);
        }
        match &saved.tree[saved.inner()].kind {
            DeclKind::Function(written) if written.scope.is_none() => {
                self.generic_function(saved, written)
            }
            DeclKind::Typedef(alias) => {
                self.resolve_type(alias.ty);
            }
            DeclKind::Variables(variables) => {
                self.quietly(|this| this.declaration(saved.inner()));
                for token in variables
                    .declarators
                    .iter()
                    .filter_map(|declarator| declarator.name)
                {
                    self.model.doubt_name(self.name(token), Doubts::UNMODELLED);
                }
            }
            // A member that is defined outside its struct.
            _ => self.quietly(|this| this.declaration(saved.inner())),
        }
    }

    fn generic_struct(&mut self, record: &Record, tokens: Tokens) {
        let tree = self.tree;
        if let Some(list) = record.specialized {
            self.template_arguments(&tree[list]);
        }
        let name = record.name.map_or(Name::empty(), |token| tree[token].name);
        let span = record.name.map_or(Span::BUILTIN, |token| tree.span(token));
        let id = self.new_struct(name, span, StructKind::Plain);
        let owner = self.record.take();
        self.fill_struct(id, record, tokens);
        self.record = owner;
    }

    /// Gives the template of a struct or an alias its name, or adds it to the one that has that name.
    fn name_type_template(&mut self, saved: &Saved) {
        let record = saved.record().map(|(record, _)| record);
        let token = match (record, &saved.tree[saved.inner()].kind) {
            (Some(record), _) => record.name,
            (_, DeclKind::Typedef(alias)) => alias.declarators.first().and_then(|first| first.name),
            _ => None,
        };
        let Some(token) = token else { return };
        let name = self.name(token);
        let is_specialization = record.is_some_and(|record| record.specialized.is_some());
        let earlier = if is_specialization {
            self.lookup(name)
        } else {
            self.declared_here(name)
        };
        let Some(Symbol::Template(id)) = earlier else {
            let id = self.new_template(name, self.tree.span(token), saved);
            return self.declare(token, Symbol::Template(id));
        };
        self.note_declaration(token, Symbol::Template(id));
        if is_specialization {
            self.model[id].specializations.push(saved.clone());
        } else if record.is_some_and(|record| record.members.is_some()) {
            self.model[id].primary = saved.clone();
        }
    }

    fn new_template(&mut self, name: Name, span: Span, saved: &Saved) -> TemplateId {
        let template = Template {
            name,
            span,
            declaration: self.tree.span(self.tree[saved.declaration].tokens),
            primary: saved.clone(),
            specializations: Vec::new(),
        };
        template.add_to(self.model)
    }

    fn generic_function(&mut self, saved: &Saved, written: &syntax::Function) {
        let tree = self.tree;
        let mut function = self.signature(saved.inner(), written);
        let id = if saved.parameters().is_empty() {
            if let Some(list) = written.specialized {
                self.template_arguments(&tree[list]);
            }
            self.specialize_function(written.name, written.name_tokens.first, saved);
            function.add_to(self.model)
        } else {
            function.template = Some(self.new_template(written.name, function.span, saved));
            self.within(saved.scope, |this| this.declare_function(function, written))
        };
        self.infer_body_in_turn(id);
    }

    /// We do not follow which calls reach a specialization, so the primary's instances are no longer checked.
    fn specialize_function(&mut self, name: Name, token: TokenId, saved: &Saved) {
        let Some(symbol @ Symbol::Function(last)) = self.lookup(name) else {
            return;
        };
        self.note_declaration(token, symbol);
        let overloads = self.model.overloads(last);
        let templates: Vec<TemplateId> =
            overloads.filter_map(|id| self.model[id].template).collect();
        for template in templates {
            self.model[template].specializations.push(saved.clone());
        }
    }
}
