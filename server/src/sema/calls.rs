//! Calls: finding what is called, and passing it the arguments.

use super::convert::Cost;
use super::expressions::Operand;
use super::heading::passing;
use super::matching::Fit;
use super::names::Found;
use super::overloads::Choice;
use super::{
    Checker, Construct, Failure, FunctionId, Guard, Heading, Length, Mismatch, Referent, Subject,
    Symbol, TemplateArgument, Type, UseKind, Value, Wanted,
};
use crate::dialect::gate::gate;
use crate::syntax::{ExprId, ExprKind, TokenId, Tokens};
use crate::tables::builtins;
use crate::tables::numeric::{Scalar, Shape};
use crate::tables::signature::{Passing, Role};
use crate::tables::words::{self, Qualifiers, WordKind};

pub(super) struct CallSite<'a> {
    /// `None` for an operator.
    pub name: Option<TokenId>,
    pub arguments: &'a [Operand],
    pub exprs: &'a [ExprId],
    pub template_arguments: &'a [TemplateArgument],
    pub at: Tokens,
}

impl CallSite<'_> {
    pub fn name_tokens(&self) -> Tokens {
        self.name.map_or(self.at, Tokens::from)
    }

    pub fn types(&self) -> Vec<Type> {
        self.arguments.iter().map(|argument| argument.ty).collect()
    }

    pub fn has_unknown(&self) -> bool {
        self.arguments
            .iter()
            .any(|argument| argument.ty == Type::Unknown)
    }
}

impl Checker<'_> {
    pub(super) fn call(&mut self, callee: ExprId, exprs: &[ExprId], at: Tokens) -> Operand {
        let tree = self.tree;
        let (path, generic) = match tree[callee].kind {
            ExprKind::Generic { base, arguments } => (base, Some(&tree[arguments])),
            _ => (callee, None),
        };
        let token = match tree[path].kind {
            ExprKind::Name(token) | ExprKind::Scoped { name: token, .. } => token,
            ExprKind::Member { base, dot, name } => {
                let receiver = self.receiver(base, dot);
                return self.with_site(name, exprs, generic, at, |this, site| {
                    this.call_method(receiver, site)
                });
            }
            _ if self.names_type(callee) => {
                let ty = self.resolve_type(callee);
                return self.construct(ty, exprs, false, at);
            }
            _ => {
                let object = self.expression(callee);
                return self.with_site(None, exprs, None, at, |this, site| {
                    this.overloaded("()", &object, site.arguments, exprs, at)
                        .unwrap_or_default()
                });
            }
        };
        match self.find(path, Wanted::Function) {
            found @ (Found::Numeric(_)
            | Found::Object(_)
            | Found::Symbol(Symbol::Type(..) | Symbol::Template(_))) => {
                let is_spelled_out = matches!(found, Found::Numeric(_));
                let ty = self.found_type(found, token, generic);
                self.construct(ty, exprs, is_spelled_out, at)
            }
            found @ Found::Nothing(_) if self.is_keyword_type(token) => {
                let ty = self.found_type(found, token, generic);
                self.construct(ty, exprs, false, at)
            }
            Found::Nothing(_)
                if self.name(token) == if self.glsl { "nonuniformEXT" } else { "sizeof" }
                    && exprs.len() == 1 =>
            {
                self.keyword_call(token, exprs[0])
            }
            found => self.with_site(Some(token), exprs, generic, at, |this, site| {
                this.call_named(found, token, path, site)
            }),
        }
    }

    fn with_site(
        &mut self,
        name: Option<TokenId>,
        exprs: &[ExprId],
        generic: Option<&[ExprId]>,
        at: Tokens,
        call: impl FnOnce(&mut Self, &CallSite<'_>) -> Operand,
    ) -> Operand {
        let template_arguments = self.template_arguments(generic.unwrap_or_default());
        let mark = self.body.uses.len();
        let arguments = self.operands(exprs);
        let end = self.body.uses.len();
        let result = call(
            self,
            &CallSite {
                name,
                arguments: &arguments,
                exprs,
                template_arguments: &template_arguments,
                at,
            },
        );
        // A function may ignore its arguments.
        if self.body.uses[end..]
            .iter()
            .any(|used| matches!(used.kind, UseKind::Call(_)))
        {
            self.body.uses[mark..end]
                .iter_mut()
                .for_each(|used| used.guard = used.guard.max(Guard::Unsure));
        }
        result
    }

    fn keyword_call(&mut self, token: TokenId, argument: ExprId) -> Operand {
        const KINDS: &[WordKind] = &[WordKind::Qualifier, WordKind::Keyword];
        if let Some(word) = words::find(self.language(), self.name(token), KINDS) {
            self.use_word(token.into(), word, KINDS);
            self.add_use(token.into(), UseKind::Word(word));
        }
        if self.glsl {
            let operand = self.expression(argument);
            return Operand {
                non_uniform: true,
                value: operand.value.with(Value::Runtime),
                ..operand
            };
        }
        let ty = if self.names_type(argument) {
            self.resolve_type(argument)
        } else {
            self.guarded(Guard::Dead, |this| this.expression(argument).ty)
        };
        let bytes = ty.numeric().map(|numeric| {
            i64::from(numeric.scalar.bits() / 8) * i64::from(numeric.shape.components())
        });
        Operand::new(
            Scalar::U32.into(),
            bytes.map_or(Value::Constant, Value::Int),
        )
    }

    fn call_named(
        &mut self,
        found: Found,
        token: TokenId,
        path: ExprId,
        site: &CallSite<'_>,
    ) -> Operand {
        let name = self.name(token);
        let builtin = builtins::functions(self.language())
            .get(name)
            .filter(|_| matches!(self.tree[path].kind, ExprKind::Name(_)));
        match found {
            Found::Function(builtin) => return self.call_builtin(builtin, None, site),
            Found::Symbol(Symbol::Function(last)) => {
                let choice = self.choose(last, site);
                let chosen = &self.model[choice.function];
                if chosen.owner.is_some()
                    && !chosen.qualifiers.contains(Qualifiers::STATIC)
                    && !choice.is_unsure
                    && !self.glsl
                    && self.body.owner.is_none()
                    && self.record.is_none()
                    && !chosen.is_instance
                    && !self.context.generic
                {
                    self.forbid(token, Construct::MethodWithoutObject);
                }
                let prefers_builtin = |builtin: &&'static builtins::Builtin| {
                    choice.fit != Fit::Fits(Cost::EXACT)
                        && self.builtin_fit(builtin, site) < choice.fit
                };
                return match builtin.filter(prefers_builtin) {
                    Some(builtin) => self.call_builtin(builtin, None, site),
                    None => self.finish_call(last, choice, site),
                };
            }
            Found::Symbol(symbol @ Symbol::Variable(id)) => {
                let object = Operand::new(self.model[id].ty, Value::Runtime);
                let is_callable =
                    object.ty == Type::Unknown || self.model[id].is(Qualifiers::SUBROUTINE);
                if let Some(result) = self
                    .overloaded("()", &object, site.arguments, site.exprs, site.at)
                    .or(is_callable.then(Operand::default))
                {
                    self.note(token, Referent::Symbol(symbol));
                    self.add_use(token.into(), UseKind::Read(id));
                    return result;
                }
                // FXC keeps variables and functions apart.
                match builtin.filter(|_| !self.glsl && !self.dialect.target.is_shader_model_6()) {
                    Some(builtin) => return self.call_builtin(builtin, None, site),
                    None => self.wrong_kind(token, Wanted::Function),
                }
            }
            Found::Nothing(scope) => match self.found_by_argument(token, site) {
                Some(last) => return self.call_function(last, site),
                None if self.context.generic && site.has_unknown() => {
                    self.note(token, Referent::Unknown)
                }
                None => self.undeclared(token, Wanted::Function, scope),
            },
            _ => self.note(token, Referent::Unknown),
        }
        Operand::default()
    }

    /// A function in the namespace of an argument's type.
    fn found_by_argument(&self, token: TokenId, site: &CallSite<'_>) -> Option<FunctionId> {
        let scopes = site.arguments.iter().filter_map(|argument| {
            self.model
                .scope_of(Symbol::Type(argument.ty, crate::source::Span::BUILTIN))
        });
        scopes
            .filter_map(|scope| self.model[scope].parent)
            .find_map(|scope| match self.model.member(scope, self.name(token)) {
                Some(Symbol::Function(last)) => Some(last),
                _ => None,
            })
    }

    fn call_method(&mut self, receiver: Operand, site: &CallSite<'_>) -> Operand {
        let Some(token) = site.name else {
            return Operand::default();
        };
        let name = self.name(token);
        match receiver.ty.decayed() {
            Type::Array(_) if self.glsl && name == "length64" => {
                self.note(token, Referent::Length);
                return Operand::new(Scalar::I64.into(), Value::Constant);
            }
            ty if self.glsl && name == "length" && ty.as_struct().is_none() => {
                return self.length_call(ty, token);
            }
            Type::Struct(id, _) => match self.struct_member(id, token) {
                Some(Symbol::Function(last)) => {
                    // A method may change its object.
                    if let Some(root) = receiver
                        .place
                        .root
                        .filter(|&root| self.model[root].kind == super::VariableKind::Local)
                    {
                        self.add_use(token.into(), UseKind::Read(root));
                    }
                    return self.call_function(last, site);
                }
                Some(_) => {
                    let field = self.member_of(receiver, token);
                    match self.overloaded("()", &field, site.arguments, site.exprs, site.at) {
                        Some(result) => return result,
                        None if field.ty != Type::Unknown => {
                            self.wrong_kind(token, Wanted::Function)
                        }
                        None => {}
                    }
                }
                None => {}
            },
            Type::Object(object) if !self.glsl => {
                match builtins::methods()
                    .get(name)
                    .filter(|method| builtins::applies_to(method, object.kind))
                {
                    Some(method) => return self.call_builtin(method, Some(&receiver), site),
                    None if receiver.ty.is_opaque_to_us() => {}
                    None => self.missing_member(object, token),
                }
            }
            Type::Unknown => {
                let method = builtins::methods().get(name).filter(|_| !self.glsl);
                self.note(token, method.map_or(Referent::Unknown, Referent::Builtin));
            }
            owner => self.fault(token, Failure::UnknownMember { owner, name }),
        }
        Operand::default()
    }

    fn length_call(&mut self, ty: Type, token: TokenId) -> Operand {
        self.note(token, Referent::Length);
        let length = match (ty, ty.numeric().map(|numeric| numeric.shape)) {
            (Type::Array(array), _) => array.length,
            (_, Some(Shape::Vector(size))) => Length::Known(size.into()),
            (_, Some(Shape::Matrix { columns, .. })) => Length::Known(columns.into()),
            _ => Length::Unknown,
        };
        self.require(
            token,
            Subject::Feature("`length()`"),
            gate!("120 es300 GL_3DL_array_objects"),
        );
        self.length_of(length)
    }

    pub(super) fn call_function(&mut self, last: FunctionId, site: &CallSite<'_>) -> Operand {
        let choice = self.choose(last, site);
        self.finish_call(last, choice, site)
    }

    fn finish_call(&mut self, last: FunctionId, choice: Choice, site: &CallSite<'_>) -> Operand {
        let id = choice.function;
        site.name
            .inspect(|&token| self.note(token, Referent::Symbol(Symbol::Function(id))));
        if !matches!(choice.fit, Fit::Fits(_)) {
            // An includer may add overloads.
            if !self
                .dialect
                .target
                .host
                .doubts
                .contains(crate::source::Doubts::UNSEEN_INCLUDER)
            {
                let closest = Heading::of_function(self.model, id, self.language());
                let (declared, overloads) = (
                    Some(self.model[id].span),
                    self.model.overloads(last).count(),
                );
                self.mismatch(
                    Mismatch {
                        closest,
                        declared,
                        overloads,
                        arguments: site.types(),
                        argument: None,
                        role: Role::Other,
                        object: None,
                    },
                    choice.fit,
                    site,
                );
            }
            return Operand::default();
        }
        if choice.is_ambiguous {
            self.forbid(site.name_tokens(), Construct::AmbiguousCall);
        }
        if !choice.is_unsure && !self.model[id].damaged {
            for position in 0..site.arguments.len() {
                let parameter = &self.model[self.model[id].parameters[position]];
                self.pass_argument(site, position, parameter.ty, passing(parameter.qualifiers));
            }
        }
        if self.model[id].is_instance && !self.context.generic && self.model[id].template.is_none()
        {
            self.check_instance_body(id, site.at);
        }
        if self.model[id].body.is_none() {
            self.model.called_before_defined.insert(id, ());
        }
        self.add_use(site.name_tokens(), UseKind::Call(id));
        let is_intrinsic = self.model[id]
            .qualifiers
            .contains(Qualifiers::SPIRV_INTRINSIC);
        let result = if choice.is_unsure {
            Type::Unknown
        } else {
            self.model[id].result
        };
        Operand::new(
            result,
            if result == Type::Unknown || is_intrinsic {
                Value::Constant
            } else {
                Value::Runtime
            },
        )
    }

    pub(super) fn pass_argument(
        &mut self,
        site: &CallSite<'_>,
        position: usize,
        wanted: Type,
        passing: Passing,
    ) {
        let (argument, at) = (&site.arguments[position], self.tokens(site.exprs[position]));
        if !passing.writes() {
            self.truncation(argument.ty, wanted, at);
        } else if argument.ty.innermost().as_object().is_none() {
            self.write(argument, at, passing != Passing::Out, true);
        }
    }

    /// Reports at the argument that does not fit, or at the name if their number is wrong.
    pub(super) fn mismatch(&mut self, mut mismatch: Mismatch, fit: Fit, site: &CallSite<'_>) {
        mismatch.argument = if let Fit::Arguments { first, .. } = fit {
            Some(first)
        } else {
            None
        };
        let on_one_line = |expr: &ExprId| {
            !(site.name_tokens().first.0 + 1..=self.tokens(*expr).first.0)
                .any(|token| self.tree[TokenId(token)].starts_line())
        };
        let argument = mismatch
            .argument
            .map(|position| site.exprs[position])
            .filter(on_one_line);
        self.fault(
            argument.map_or(site.name_tokens(), |expr| self.tokens(expr)),
            Failure::Call(Box::new(mismatch)),
        );
    }
}
