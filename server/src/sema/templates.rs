//! HLSL 2021 templates. A template is checked once with unknown parameters, and again for each instance.

use std::sync::Arc;

use super::calls::CallSite;
use super::{
    Checker, Failure, FunctionId, Length, Referent, Saved, ScopeId, StructKind, Subject, Symbol,
    Template, TemplateArgument, TemplateId, Type, Value, Variable, VariableKind,
};
use crate::dialect::gate::gate;
use crate::source::{Limit, Name, Span};
use crate::syntax::{
    DeclId, DeclKind, ExprId, ExprKind, Record, TemplateParameter, TokenId, Tokens, Tree,
};
use crate::tables::numeric::Shape;
use crate::tables::words::Qualifiers;

const UNKNOWN: TemplateArgument = TemplateArgument::Type(Type::Unknown);

fn parts(tree: &Tree, template: DeclId) -> (&[TemplateParameter], DeclId) {
    match &tree[template].kind {
        DeclKind::Template { parameters, inner } => (parameters, *inner),
        _ => (&[], template),
    }
}

fn record_in(tree: &Tree, declaration: DeclId) -> Option<(&Record, Tokens)> {
    let DeclKind::Variables(variables) = &tree[declaration].kind else {
        return None;
    };
    let ExprKind::Definition(definition) = tree[variables.ty].kind else {
        return None;
    };
    if let DeclKind::Record(record) = &tree[definition].kind {
        Some((record, tree[definition].tokens))
    } else {
        None
    }
}

/// Matches the types as written in a template against actual ones.
struct Deduction<'a> {
    tree: &'a Tree,
    parameters: &'a [TemplateParameter],
    arguments: Vec<Option<TemplateArgument>>,
    /// How many of them the call gave itself.
    explicit: usize,
    /// The patterns that name no parameter directly, with what they must equal.
    rest: Vec<(ExprId, TemplateArgument)>,
}

impl<'a> Deduction<'a> {
    fn new(
        tree: &'a Tree,
        parameters: &'a [TemplateParameter],
        given: &[TemplateArgument],
    ) -> Deduction<'a> {
        let arguments = (0..parameters.len())
            .map(|position| given.get(position).copied())
            .collect();
        Deduction {
            tree,
            parameters,
            arguments,
            explicit: given.len(),
            rest: Vec::new(),
        }
    }

    /// Returns false if the two cannot match.
    fn unify(&mut self, model: &super::Model, pattern: ExprId, actual: TemplateArgument) -> bool {
        let tree = self.tree;
        let names = |parameter: &TemplateParameter, token: TokenId| {
            parameter
                .name
                .is_some_and(|name| tree[name].name == tree[token].name)
        };
        match (tree[pattern].kind, actual) {
            (ExprKind::Name(token), _)
                if self
                    .parameters
                    .iter()
                    .any(|parameter| names(parameter, token)) =>
            {
                let position = self
                    .parameters
                    .iter()
                    .position(|parameter| names(parameter, token))
                    .unwrap_or(0);
                *self.arguments[position].get_or_insert(actual) == actual
                    || position < self.explicit
            }
            (ExprKind::Index { base, index }, TemplateArgument::Type(Type::Array(array))) => {
                self.unify_array(model, base, &[index], Type::Array(array))
            }
            (ExprKind::Generic { base, arguments }, TemplateArgument::Type(ty))
                if !matches!(tree[base].kind, ExprKind::Scoped { scope: Some(_), .. })
                    || ty.numeric().is_none() =>
            {
                let name = tree
                    .last_name(base)
                    .map_or(Name::empty(), |token| tree[token].name);
                let Some(inside) = arguments_of(model, ty, name) else {
                    self.rest.push((pattern, actual));
                    return true;
                };
                tree[arguments]
                    .iter()
                    .zip(inside)
                    .all(|(&pattern, actual)| self.unify(model, pattern, actual))
            }
            _ => {
                self.rest.push((pattern, actual));
                true
            }
        }
    }

    fn unify_array(
        &mut self,
        model: &super::Model,
        element: ExprId,
        dimensions: &[ExprId],
        mut actual: Type,
    ) -> bool {
        for &dimension in dimensions {
            let Type::Array(array) = actual else {
                return false;
            };
            let length = if let Length::Known(length) = array.length {
                TemplateArgument::Int(length.into())
            } else {
                UNKNOWN
            };
            self.unify(model, dimension, length);
            actual = array.element;
        }
        self.unify(model, element, TemplateArgument::Type(actual))
    }
}

/// The arguments with which the template `name` gives this type.
fn arguments_of(model: &super::Model, ty: Type, name: Name) -> Option<Vec<TemplateArgument>> {
    use TemplateArgument::Int;
    let scalar = ty.scalar().map_or(UNKNOWN, |scalar| {
        TemplateArgument::Type(scalar.concrete().into())
    });
    match (ty, ty.numeric().map(|numeric| numeric.shape)) {
        (_, Some(Shape::Vector(size))) if name == "vector" => Some(vec![scalar, Int(size.into())]),
        (_, Some(Shape::Matrix { rows, columns })) if name == "matrix" => {
            Some(vec![scalar, Int(rows.into()), Int(columns.into())])
        }
        (Type::Object(object), _) if object.kind.name == name => {
            Some(vec![TemplateArgument::Type(object.element), UNKNOWN])
        }
        (Type::Struct(id, _), _) => model
            .lineage(id)
            .find_map(|id| {
                model[id]
                    .instance_of
                    .clone()
                    .filter(|(template, _)| model[*template].name == name)
            })
            .map(|instance| instance.1),
        _ => None,
    }
}

impl Checker<'_> {
    pub(super) fn template_arguments(&mut self, exprs: &[ExprId]) -> Vec<TemplateArgument> {
        exprs
            .iter()
            .map(|&expr| self.template_argument(expr))
            .collect()
    }

    fn template_argument(&mut self, expr: ExprId) -> TemplateArgument {
        if self.names_type(expr) {
            TemplateArgument::Type(self.resolve_type(expr))
        } else {
            self.expression(expr)
                .value
                .int()
                .map_or(UNKNOWN, TemplateArgument::Int)
        }
    }

    /// Makes a scope in which the parameters stand for the arguments, and enters it. Defaults fill the gaps.
    fn bind_parameters(
        &mut self,
        parameters: &[TemplateParameter],
        given: &[Option<TemplateArgument>],
    ) -> Vec<TemplateArgument> {
        self.scope = self.new_scope(None, Span::BUILTIN);
        let bind = |(position, parameter): (usize, &TemplateParameter)| {
            let declared = parameter.ty.map(|ty| self.resolve_type(ty));
            let argument = given
                .get(position)
                .copied()
                .flatten()
                .or_else(|| {
                    parameter
                        .default
                        .map(|default| self.template_argument(default))
                })
                .unwrap_or(UNKNOWN);
            if let Some(token) = parameter.name {
                let span = self.tree.span(token);
                let symbol = match (declared, argument) {
                    (None, TemplateArgument::Type(ty)) => Symbol::Type(ty, span),
                    (None, TemplateArgument::Int(_)) => Symbol::Type(Type::Unknown, span),
                    (Some(ty), _) => {
                        let value = if let TemplateArgument::Int(value) = argument {
                            Value::Int(value)
                        } else {
                            Value::Constant
                        };
                        let constant = Variable {
                            value,
                            qualifiers: Qualifiers::CONST,
                            ..Variable::new(self.name(token), span, ty, VariableKind::Constant)
                        };
                        Symbol::Variable(constant.add_to(self.model))
                    }
                };
                self.declare(token, symbol);
            }
            argument
        };
        parameters.iter().enumerate().map(bind).collect()
    }

    pub(super) fn template(&mut self, declaration: DeclId) {
        let (tree, outer) = (self.tree, self.scope);
        let (parameters, inner) = parts(tree, declaration);
        self.require(
            tree[declaration].tokens.first,
            Subject::Feature("a template"),
            gate!("hlsl2021"),
        );
        let saved = Saved {
            tree: tree.clone(),
            declaration,
            scope: outer,
        };
        let record = record_in(tree, inner);
        let (token, is_specialization) = match (&tree[inner].kind, record) {
            (_, Some((record, _))) => (record.name, record.specialized.is_some()),
            (DeclKind::Typedef(alias), _) => (
                alias
                    .declarators
                    .first()
                    .and_then(|declarator| declarator.name),
                false,
            ),
            _ => (None, false),
        };
        token.inspect(|&token| self.declare_template(token, saved.clone(), is_specialization));
        let (was_generic, locals) = (
            std::mem::replace(&mut self.context.generic, true),
            self.body.locals.suspend(),
        );
        self.bind_parameters(parameters, &vec![Some(UNKNOWN); parameters.len()]);
        let scope = self.scope;
        self.model[scope]
            .extents
            .push(tree.span(tree[declaration].tokens));
        match (&tree[inner].kind, record) {
            (_, Some((record, tokens))) => {
                record
                    .specialized
                    .inspect(|&list| drop(self.template_arguments(&tree[list])));
                let (name, span) = token.map_or((Name::empty(), Span::BUILTIN), |token| {
                    (tree[token].name, tree.span(token))
                });
                let id = self.new_struct(name, span, StructKind::Plain);
                let owner = self.record.take();
                self.fill_struct(id, record, tokens);
                self.record = owner;
            }
            (DeclKind::Function(written), _) if written.scope.is_none() => {
                self.function_template(inner, saved, parameters.is_empty())
            }
            (DeclKind::Typedef(alias), _) => drop(self.resolve_type(alias.ty)),
            (DeclKind::Variables(variables), _) => {
                self.quietly(|this| this.declaration(inner));
                variables
                    .declarators
                    .iter()
                    .filter_map(|declarator| declarator.name)
                    .for_each(|name| {
                        self.model.doubtful.insert(tree[name].name, ());
                    });
            }
            // A member defined outside its struct.
            _ => drop(self.quietly(|this| this.declaration(inner))),
        }
        self.body.locals.resume(locals);
        (self.context.generic, self.scope) = (was_generic, outer);
    }

    fn declare_template(&mut self, token: TokenId, saved: Saved, is_specialization: bool) {
        let (name, span, declaration) = (
            self.name(token),
            self.tree.span(token),
            self.tree.span(self.tree[saved.declaration].tokens),
        );
        let earlier = if is_specialization {
            self.lookup(name)
        } else {
            self.declared_here(name)
        };
        let Some(Symbol::Template(id)) = earlier else {
            let id = Template {
                name,
                span,
                declaration,
                primary: saved,
                specializations: Vec::new(),
            }
            .add_to(self.model);
            return self.declare(token, Symbol::Template(id));
        };
        self.note_as(token, Referent::Symbol(Symbol::Template(id)), true);
        let has_members = record_in(&saved.tree, parts(&saved.tree, saved.declaration).1)
            .is_some_and(|(record, _)| record.members.is_some());
        if is_specialization {
            self.model[id].specializations.push(saved);
        } else if has_members {
            self.model[id].primary = saved;
        }
    }

    fn function_template(&mut self, inner: DeclId, saved: Saved, is_specialization: bool) {
        let tree = self.tree;
        let DeclKind::Function(written) = &tree[inner].kind else {
            return;
        };
        let mut function = self.function_heading(inner, written);
        let id = if is_specialization {
            written
                .specialized
                .inspect(|&list| drop(self.template_arguments(&tree[list])));
            // We do not follow which calls reach it, so the primary's instances are no longer checked.
            if let Some(Symbol::Function(last)) = self.lookup(written.name) {
                self.note_as(
                    written.name_tokens.first,
                    Referent::Symbol(Symbol::Function(last)),
                    true,
                );
                for template in self
                    .model
                    .overloads(last)
                    .filter_map(|id| self.model[id].template)
                    .collect::<Vec<TemplateId>>()
                {
                    self.model[template].specializations.push(saved.clone());
                }
            }
            function.add_to(self.model)
        } else {
            let (scope, name, span, declaration) = (
                saved.scope,
                written.name,
                function.span,
                tree.span(tree[saved.declaration].tokens),
            );
            function.template = Some(
                Template {
                    name,
                    span,
                    declaration,
                    primary: saved,
                    specializations: Vec::new(),
                }
                .add_to(self.model),
            );
            self.within(scope, |this| this.declare_function(function, written))
        };
        if self.record.is_none() {
            self.check_saved_body(id, None);
        }
    }

    fn may_instantiate(&mut self, at: Tokens) -> bool {
        self.model.instance_count += 1;
        let passed = [
            (self.context.template_depth, Limit::TemplateDepth),
            (self.model.instance_count, Limit::Instantiations),
        ];
        let limit = passed
            .into_iter()
            .find(|&(count, limit)| count > limit.most());
        limit
            .inspect(|&(_, limit)| self.passed_limit(at, limit))
            .is_none()
    }

    fn instantiating<'b>(
        &'b mut self,
        tree: &'b Arc<Tree>,
        scope: ScopeId,
        at: Tokens,
    ) -> Checker<'b> {
        let site = self.tree.span(at);
        let mut checker = self.elsewhere(tree, scope);
        checker.context.instantiated_at.get_or_insert(site);
        checker.context.template_depth += 1;
        checker.context.generic = false;
        checker
    }

    pub(super) fn instantiate_type(
        &mut self,
        id: TemplateId,
        token: TokenId,
        exprs: &[ExprId],
    ) -> Type {
        let given = self.template_arguments(exprs);
        let Template { name, primary, .. } = self.model[id].clone();
        let (parameters, _) = parts(&primary.tree, primary.declaration);
        if given.len() > parameters.len() {
            self.fault(
                token,
                Failure::TemplateArguments {
                    name,
                    most: parameters.len(),
                    given: given.len(),
                },
            );
        }
        if given.contains(&UNKNOWN) || given.len() > parameters.len() {
            return Type::Unknown;
        }
        let cached = |this: &Self, arguments: &[TemplateArgument]| {
            this.model.instances.get(&(id, arguments.to_vec())).copied()
        };
        if let Some(Symbol::Type(ty, _)) = cached(self, &given) {
            return ty;
        }
        if !self.may_instantiate(token.into()) {
            return Type::Unknown;
        }
        let mut checker = self.instantiating(&primary.tree, primary.scope, token.into());
        let arguments = checker.bind_parameters(
            parameters,
            &given.iter().copied().map(Some).collect::<Vec<_>>(),
        );
        let scope = checker.scope;
        let ty = match (
            cached(self, &arguments),
            self.specialization_for(id, &arguments, token.into()),
        ) {
            (Some(Symbol::Type(ty, _)), _) => ty,
            (_, Some(chosen)) if !arguments.contains(&UNKNOWN) => self.make_instance(
                id,
                &chosen.unwrap_or(Saved { scope, ..primary }),
                arguments,
                token.into(),
            ),
            _ => Type::Unknown,
        };
        self.model
            .instances
            .insert((id, given), Symbol::Type(ty, Span::BUILTIN));
        ty
    }

    /// The specialization that applies, with its parameters bound. `None` if we cannot tell.
    fn specialization_for(
        &mut self,
        id: TemplateId,
        arguments: &[TemplateArgument],
        at: Tokens,
    ) -> Option<Option<Saved>> {
        let mut matching = Vec::new();
        for saved in self.model[id].specializations.clone() {
            let (parameters, inner) = parts(&saved.tree, saved.declaration);
            let patterns = &saved.tree[record_in(&saved.tree, inner)?.0.specialized?];
            let mut deduction = Deduction::new(&saved.tree, parameters, &[]);
            if !patterns
                .iter()
                .zip(arguments)
                .all(|(&pattern, &actual)| deduction.unify(self.model, pattern, actual))
                || deduction.arguments.contains(&None)
            {
                continue;
            }
            let mut checker = self.instantiating(&saved.tree, saved.scope, at);
            let (found, is_clean) = checker.quietly(|this| {
                this.bind_parameters(parameters, &deduction.arguments);
                deduction
                    .rest
                    .iter()
                    .map(|&(pattern, actual)| (this.template_argument(pattern), actual))
                    .collect::<Vec<_>>()
            });
            if is_clean && found.iter().any(|&(found, _)| found == UNKNOWN) {
                return None;
            }
            if is_clean && found.iter().all(|(found, actual)| found == actual) {
                matching.push((
                    parameters.len(),
                    Saved {
                        scope: checker.scope,
                        ..saved.clone()
                    },
                ));
            }
        }
        matching.sort_by_key(|&(parameters, _)| parameters);
        (matching.len() < 2 || matching[0].0 == 0)
            .then(|| matching.into_iter().next().map(|(_, saved)| saved))
    }

    fn make_instance(
        &mut self,
        id: TemplateId,
        saved: &Saved,
        arguments: Vec<TemplateArgument>,
        at: Tokens,
    ) -> Type {
        const LONGEST_NAME: usize = 200;
        let (template_name, span, language) =
            (self.model[id].name, self.model[id].span, self.language());
        let inner = parts(&saved.tree, saved.declaration).1;
        let mut checker = self.instantiating(&saved.tree, saved.scope, at);
        let Some((record, tokens)) = record_in(&saved.tree, inner) else {
            return if let DeclKind::Typedef(alias) = &saved.tree[inner].kind {
                checker.resolve_type(alias.ty)
            } else {
                Type::Unknown
            };
        };
        let spell = |argument: &TemplateArgument| match argument {
            TemplateArgument::Type(ty) => ty.spell(language),
            TemplateArgument::Int(value) => value.to_string(),
        };
        let list = arguments
            .iter()
            .map(spell)
            .collect::<Vec<String>>()
            .join(", ");
        let name = Name::new(&format!(
            "{template_name}<{}>",
            if list.len() > LONGEST_NAME {
                "..."
            } else {
                &list
            }
        ));
        let instance = checker.new_struct(name, span, StructKind::Plain);
        let symbol = Symbol::Type(Type::Struct(instance, name), span);
        checker.model[instance].instance_of = Some((id, arguments.clone()));
        checker.model.instances.insert((id, arguments), symbol);
        checker.bind(template_name, symbol);
        checker.fill_struct(instance, record, tokens);
        Type::Struct(instance, name)
    }

    /// The instance for this call, the template itself if its arguments cannot be told, or `None` if it does not apply.
    pub(super) fn instantiate_function(
        &mut self,
        generic: FunctionId,
        site: &CallSite<'_>,
    ) -> Option<FunctionId> {
        let id = self.model[generic].template?;
        let saved = self.model[id].primary.clone();
        let tree = &saved.tree;
        let (parameters, inner) = parts(tree, saved.declaration);
        let DeclKind::Function(written) = &tree[inner].kind else {
            return None;
        };
        let mut deduction = Deduction::new(tree, parameters, site.template_arguments);
        let mut pairs: Vec<_> = written.parameters.iter().zip(site.arguments).collect();
        // A literal takes the type that the other arguments give.
        pairs.sort_by_key(|(_, argument)| argument.ty.concrete() != argument.ty);
        let mut agrees = true;
        for (parameter, argument) in pairs {
            let dimensions = parameter
                .declarators
                .first()
                .map_or(&[][..], |declarator| &tree[declarator.dimensions]);
            agrees &=
                deduction.unify_array(self.model, parameter.ty, dimensions, argument.ty.concrete())
                    || argument.ty.concrete() != argument.ty;
        }
        let is_open = |(argument, parameter): (&Option<TemplateArgument>, &TemplateParameter)| {
            argument.map_or(parameter.default.is_none(), |argument| argument == UNKNOWN)
        };
        if !agrees
            || site.has_unknown()
            || self.context.generic
            || deduction.arguments.iter().zip(parameters).any(is_open)
        {
            return Some(generic);
        }
        let key = (
            id,
            deduction
                .arguments
                .iter()
                .map(|argument| argument.unwrap_or(UNKNOWN))
                .collect::<Vec<TemplateArgument>>(),
        );
        if let Some(&Symbol::Function(instance)) = self.model.instances.get(&key) {
            return Some(instance);
        }
        if !self.may_instantiate(site.at) {
            return Some(generic);
        }
        let owner = self.model[generic].owner;
        let is_specialized = !self.model[id].specializations.is_empty();
        let mut checker = self.instantiating(tree, saved.scope, site.at);
        let (mut function, is_clean) = checker.quietly(|this| {
            this.bind_parameters(parameters, &deduction.arguments);
            this.function_heading(inner, written)
        });
        function.owner = owner;
        function.unchecked_body = function.unchecked_body.filter(|_| !is_specialized);
        let instance = is_clean.then(|| function.add_to(self.model))?;
        self.model.instances.insert(key, Symbol::Function(instance));
        Some(instance)
    }

    pub(super) fn check_instance_body(&mut self, id: FunctionId, at: Tokens) {
        if self.model[id].unchecked_body.is_some() && self.may_instantiate(at) {
            self.check_saved_body(id, Some(self.tree.span(at)));
        }
    }
}
