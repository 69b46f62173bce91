//! Declares a template again for the arguments that a use gives it.

use super::deduction::Deduction;
use crate::sema::checker::Context;
use crate::sema::symbols::{Instance, Saved, TemplateArgument};
use crate::sema::{
    Change, Checker, Failure, FunctionId, StructKind, Symbol, Template, TemplateId, Type,
};
use crate::source::{Limit, Name, Span};
use crate::syntax::{self, DeclKind, TokenId, Tokens};

/// Past this, the name of an instance leaves its arguments out.
const LONGEST_NAME: usize = 200;

/// Whether a template's specializations, or one of them, apply to some arguments.
enum Specialized {
    No,
    /// With its parameters bound.
    By(Saved),
    CannotTell,
}

impl Checker<'_> {
    pub fn may_instantiate(&mut self, at: Tokens) -> bool {
        self.model.effort.instances += 1;
        let counts = [
            (self.context.template_depth, Limit::TemplateDepth),
            (self.model.effort.instances, Limit::Instantiations),
        ];
        for (count, limit) in counts {
            if count > limit.most() {
                self.passed_limit(at, limit);
                return false;
            }
        }
        true
    }

    /// The context of an instance that these tokens need.
    pub fn context_of_instance(&self, at: Tokens) -> Context {
        Context {
            template_depth: self.context.template_depth + 1,
            generic: false,
            instantiated_at: self.context.instantiated_at.or(Some(self.tree.span(at))),
            ..self.context
        }
    }

    fn instantiating<T>(
        &mut self,
        saved: &Saved,
        at: Tokens,
        check: impl FnOnce(&mut Checker<'_>) -> T,
    ) -> T {
        self.elsewhere(
            &saved.tree,
            saved.scope,
            self.context_of_instance(at),
            check,
        )
    }

    fn known_type(&mut self, instance: &Instance) -> Option<Type> {
        match self.model.instance(instance)? {
            Symbol::Type(ty, _) => Some(ty),
            _ => None,
        }
    }

    pub fn instantiate_type(
        &mut self,
        template: TemplateId,
        token: TokenId,
        given: Vec<TemplateArgument>,
    ) -> Type {
        let name = self.model[template].name;
        let most = self.model[template].primary.parameters().len();
        if given.len() > most {
            let given = given.len();
            self.fail(token, Failure::TemplateArguments { name, most, given });
            return Type::Unknown;
        }
        if given.contains(&TemplateArgument::UNKNOWN) {
            return Type::Unknown;
        }
        let written = Instance {
            template,
            arguments: given,
        };
        if let Some(ty) = self.known_type(&written) {
            return ty;
        }
        if !self.may_instantiate(token.into()) {
            return Type::Unknown;
        }
        let ty = self.new_type_instance(&written, token.into());
        self.model
            .change(Change::Instance(written, Symbol::Type(ty, Span::BUILTIN)));
        ty
    }

    fn new_type_instance(&mut self, written: &Instance, at: Tokens) -> Type {
        let template = written.template;
        let primary = self.model[template].primary.clone();
        let given: Vec<Option<TemplateArgument>> =
            written.arguments.iter().copied().map(Some).collect();
        let (arguments, scope) = self.instantiating(&primary, at, |inner| {
            (
                inner.bind_parameters(primary.parameters(), &given),
                inner.scope,
            )
        });
        let instance = Instance {
            template,
            arguments,
        };
        if let Some(ty) = self.known_type(&instance) {
            return ty;
        }
        if instance.arguments.contains(&TemplateArgument::UNKNOWN) {
            return Type::Unknown;
        }
        let chosen = match self.specialization_for(&instance, at) {
            Specialized::No => Saved { scope, ..primary },
            Specialized::By(saved) => saved,
            Specialized::CannotTell => return Type::Unknown,
        };
        self.instantiating(&chosen, at, |inner| {
            inner.declare_instance(instance, &chosen)
        })
    }

    fn specialization_for(&mut self, instance: &Instance, at: Tokens) -> Specialized {
        let mut matching = Vec::new();
        for saved in self.model[instance.template].specializations.clone() {
            match self.match_specialization(saved, &instance.arguments, at) {
                Specialized::No => {}
                Specialized::By(saved) => matching.push(saved),
                Specialized::CannotTell => return Specialized::CannotTell,
            }
        }
        // A full specialization beats the partial ones, which we do not rank.
        matching.sort_by_key(|saved| saved.parameters().len());
        match &matching[..] {
            [] => Specialized::No,
            [first, rest @ ..] if rest.is_empty() || first.parameters().is_empty() => {
                Specialized::By(first.clone())
            }
            _ => Specialized::CannotTell,
        }
    }

    fn match_specialization(
        &mut self,
        saved: Saved,
        arguments: &[TemplateArgument],
        at: Tokens,
    ) -> Specialized {
        let Some(patterns) = saved.record().and_then(|(record, _)| record.specialized) else {
            return Specialized::CannotTell;
        };
        let mut deduction = Deduction::new(&saved.tree, saved.parameters(), &[]);
        if !deduction.unify_all(self.model, &saved.tree[patterns], arguments)
            || deduction.arguments.contains(&None)
        {
            return Specialized::No;
        }
        let (patterns, wanted): (Vec<syntax::ExprId>, Vec<TemplateArgument>) =
            deduction.rest.iter().copied().unzip();
        let ((found, scope), succeeded) = self.instantiating(&saved, at, |inner| {
            inner.attempt(|this| {
                this.bind_parameters(saved.parameters(), &deduction.arguments);
                (this.template_arguments(&patterns), this.scope)
            })
        });
        if succeeded && found.contains(&TemplateArgument::UNKNOWN) {
            return Specialized::CannotTell;
        }
        if !succeeded || found != wanted {
            return Specialized::No;
        }
        Specialized::By(Saved { scope, ..saved })
    }

    fn declare_instance(&mut self, instance: Instance, saved: &Saved) -> Type {
        let Some((record, tokens)) = saved.record() else {
            return match &saved.tree[saved.inner()].kind {
                DeclKind::Typedef(alias) => self.resolve_type(alias.ty),
                _ => Type::Unknown,
            };
        };
        let Template {
            name: template_name,
            span,
            ..
        } = self.model[instance.template];
        let name = self.instance_name(&instance);
        let id = self.new_struct(name, span, StructKind::Plain);
        let ty = Type::Struct(id, name);
        self.model[id].instance_of = Some(instance.clone());
        self.model
            .change(Change::Instance(instance, Symbol::Type(ty, span)));
        self.bind(template_name, Symbol::Type(ty, span));
        self.fill_struct(id, record, tokens);
        ty
    }

    fn instance_name(&self, instance: &Instance) -> Name {
        let spell = |argument: &TemplateArgument| match argument {
            TemplateArgument::Type(ty) => ty.spell(self.language()),
            TemplateArgument::Int(value) => value.to_string(),
        };
        let spelled: Vec<String> = instance.arguments.iter().map(spell).collect();
        let list = spelled.join(", ");
        let list = if list.len() > LONGEST_NAME {
            "..."
        } else {
            &list
        };
        Name::new(&format!("{}<{list}>", self.model[instance.template].name))
    }

    /// The instance for a call, the template itself if its arguments cannot be told, or `None` if it does not apply.
    pub fn instantiate_function(
        &mut self,
        generic: FunctionId,
        given: &[TemplateArgument],
        types: &[Type],
        at: Tokens,
    ) -> Option<FunctionId> {
        let template = self.model[generic].template?;
        let saved = self.model[template].primary.clone();
        let DeclKind::Function(written) = &saved.tree[saved.inner()].kind else {
            return None;
        };
        let Some(deduced) = self.deduce_from_call(&saved, written, given, types) else {
            return Some(generic);
        };
        let arguments = deduced
            .iter()
            .map(|argument| argument.unwrap_or(TemplateArgument::UNKNOWN));
        let instance = Instance {
            template,
            arguments: arguments.collect(),
        };
        if let Some(Symbol::Function(known)) = self.model.instance(&instance) {
            return Some(known);
        }
        if !self.may_instantiate(at) {
            return Some(generic);
        }
        let (mut function, succeeded) = self.instantiating(&saved, at, |inner| {
            inner.attempt(|this| {
                this.bind_parameters(saved.parameters(), &deduced);
                this.signature(saved.inner(), written)
            })
        });
        if !succeeded {
            return None;
        }
        function.owner = self.model[generic].owner;
        if !self.model[template].specializations.is_empty() {
            function.untyped_body = None;
        }
        let id = function.add_to(self.model);
        self.model
            .change(Change::Instance(instance, Symbol::Function(id)));
        Some(id)
    }

    /// `None` in the result stands for a parameter's default.
    fn deduce_from_call(
        &self,
        saved: &Saved,
        written: &syntax::Function,
        given: &[TemplateArgument],
        types: &[Type],
    ) -> Option<Vec<Option<TemplateArgument>>> {
        if self.context.generic || types.contains(&Type::Unknown) {
            return None;
        }
        let is_literal = |ty: Type| ty.concrete() != ty;
        let mut deduction = Deduction::new(&saved.tree, saved.parameters(), given);
        let mut pairs: Vec<(&syntax::Variables, &Type)> =
            written.parameters.iter().zip(types).collect();
        // A literal takes the type that the other arguments give.
        pairs.sort_by_key(|&(_, &ty)| is_literal(ty));
        for (parameter, &ty) in pairs {
            let dimensions = match parameter.declarators.first() {
                Some(declarator) => &saved.tree[declarator.dimensions],
                None => &[],
            };
            if !deduction.unify_array(self.model, parameter.ty, dimensions, ty.concrete())
                && !is_literal(ty)
            {
                return None;
            }
        }
        deduction.is_complete().then_some(deduction.arguments)
    }
}
