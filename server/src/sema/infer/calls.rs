//! Finds out what a call calls: a type, a keyword, a function, a method or an operator.

use super::call_site::CallSite;
use crate::dialect::Feature;
use crate::sema::convert::Cost;
use crate::sema::matching::Fit;
use crate::sema::names::Found;
use crate::sema::{
    Checker, ExprId, ExprKind, Failure, FunctionId, Length, Referent, StructId, Symbol, Type,
    Value, VariableId, Wanted,
};
use crate::source::Name;
use crate::syntax::{self, ExprKind as Written, TokenId, Tokens};
use crate::tables::builtins::{self, Builtin};
use crate::tables::numeric::Scalar;
use crate::tables::words::{self, Qualifiers, Word, WordKind};

const CALLED_WORDS: &[WordKind] = &[WordKind::Qualifier, WordKind::Keyword];

/// What follows the callee.
#[derive(Clone, Copy)]
struct Arguments<'a> {
    /// In angle brackets.
    of_template: Option<&'a [syntax::ExprId]>,
    values: &'a [syntax::ExprId],
}

impl Checker<'_> {
    pub(super) fn call(
        &mut self,
        callee: syntax::ExprId,
        values: &[syntax::ExprId],
        at: Tokens,
    ) -> ExprId {
        let tree = self.tree;
        let (path, of_template) = match tree[callee].kind {
            Written::Generic { base, arguments } => (base, Some(&tree[arguments])),
            _ => (callee, None),
        };
        let arguments = Arguments {
            of_template,
            values,
        };
        match tree[path].kind {
            Written::Name(token) | Written::Scoped { name: token, .. } => {
                self.call_name(path, token, arguments, at)
            }
            Written::Member { base, name, .. } => {
                let receiver = self.expression(base);
                let site = self.call_site(name, Some(receiver), arguments, at);
                self.call_method(receiver, site)
            }
            _ if self.names_type(callee) => {
                let ty = self.resolve_type(callee);
                self.construct(ty, values, false, at)
            }
            _ => {
                let object = self.expression(callee);
                let values = self.expressions(values);
                self.call_object(
                    object,
                    CallSite::new(&self.body, None, Some(object), values, at),
                )
            }
        }
    }

    fn call_site(
        &mut self,
        name: Option<TokenId>,
        receiver: Option<ExprId>,
        arguments: Arguments<'_>,
        at: Tokens,
    ) -> CallSite {
        let template_arguments = self.template_arguments(arguments.of_template.unwrap_or_default());
        let values = self.expressions(arguments.values);
        CallSite {
            template_arguments,
            ..CallSite::new(&self.body, name, receiver, values, at)
        }
    }

    fn call_name(
        &mut self,
        path: syntax::ExprId,
        token: TokenId,
        arguments: Arguments<'_>,
        at: Tokens,
    ) -> ExprId {
        let found = self.find(path, Wanted::Function);
        if self.is_type(found, token) {
            let ty = self.found_type(found, token, arguments.of_template);
            return self.construct(ty, arguments.values, matches!(found, Found::Numeric(_)), at);
        }
        if let (Found::Nothing(_), &[operand]) = (found, arguments.values)
            && let Some(expr) = self.call_keyword(token, operand, at)
        {
            return expr;
        }
        let site = self.call_site(Some(token), None, arguments, at);
        match found {
            Found::Function(builtin) => return self.call_builtin(builtin, site),
            Found::Symbol(Symbol::Function(last)) => {
                return self.call_overloaded(last, self.hidden_builtin(path), site);
            }
            Found::Symbol(Symbol::Variable(id)) => {
                return self.call_variable(id, path, token, site);
            }
            Found::Nothing(scope) => match self.found_by_argument(token, &site) {
                Some(last) => return self.call_function(last, site),
                None if self.context.generic && site.has_unknown() => {
                    self.note(token, Referent::Unknown)
                }
                None => self.undeclared(token, Wanted::Function, scope),
            },
            _ => self.note(token, Referent::Unknown),
        }
        self.unresolved_call(site)
    }

    /// The builtin function with the name that the user has declared too.
    fn hidden_builtin(&self, path: syntax::ExprId) -> Option<&'static Builtin> {
        let Written::Name(token) = self.tree[path].kind else {
            return None;
        };
        builtins::functions(self.language()).get(self.name(token))
    }

    fn call_keyword(
        &mut self,
        token: TokenId,
        operand: syntax::ExprId,
        at: Tokens,
    ) -> Option<ExprId> {
        let word = words::find(self.language(), self.name(token), CALLED_WORDS)?;
        if !word.has(Qualifiers::NON_UNIFORM | Qualifiers::SIZE_OF) {
            return None;
        }
        self.use_word(token.into(), word, CALLED_WORDS);
        if word.has(Qualifiers::SIZE_OF) {
            return Some(self.size_of(operand, at));
        }
        Some(self.non_uniform(word, operand, at))
    }

    fn non_uniform(&mut self, word: &'static Word, operand: syntax::ExprId, at: Tokens) -> ExprId {
        let operand = self.expression(operand);
        let value = self.value(operand).with(Value::Runtime);
        self.add(
            ExprKind::NonUniform { word, operand },
            self.ty(operand),
            value,
            at,
        )
    }

    fn size_of(&mut self, written: syntax::ExprId, at: Tokens) -> ExprId {
        let operand = (!self.names_type(written)).then(|| self.expression(written));
        let ty = match operand {
            Some(operand) => self.ty(operand),
            None => self.resolve_type(written),
        };
        let value = ty.numeric().map_or(Value::Constant, |numeric| {
            Value::Int(i64::from(numeric.scalar.bits() / 8) * i64::from(numeric.shape.components()))
        });
        self.add(ExprKind::SizeOf(operand), Scalar::U32.into(), value, at)
    }

    /// A builtin of the same name is one more overload.
    fn call_overloaded(
        &mut self,
        last: FunctionId,
        builtin: Option<&'static Builtin>,
        site: CallSite,
    ) -> ExprId {
        let choice = self.choose(last, &site);
        if let Some(builtin) = builtin
            && choice.fit != Fit::Fits(Cost::EXACT)
            && self.builtin_fit(builtin, &site) < choice.fit
        {
            return self.call_builtin(builtin, site);
        }
        self.call_choice(last, choice, site)
    }

    fn call_variable(
        &mut self,
        id: VariableId,
        path: syntax::ExprId,
        token: TokenId,
        site: CallSite,
    ) -> ExprId {
        let variable = &self.model[id];
        if self.is_callable(variable.ty) || variable.is(Qualifiers::SUBROUTINE) {
            let object = self.add(
                ExprKind::Variable(id),
                variable.ty,
                Value::Runtime,
                self.tokens(path),
            );
            return self.call_object(object, site);
        }
        if self.allows(Feature::SeparateFunctionNames)
            && let Some(builtin) = self.hidden_builtin(path)
        {
            return self.call_builtin(builtin, site);
        }
        self.wrong_kind(token, Wanted::Function);
        self.unresolved_call(site)
    }

    fn is_callable(&self, ty: Type) -> bool {
        ty == Type::Unknown || self.has_operator(ty, "()")
    }

    fn call_object(&mut self, object: ExprId, site: CallSite) -> ExprId {
        let site = CallSite {
            name: None,
            receiver: Some(object),
            ..site
        };
        match self.operator(self.ty(object), "()") {
            Some(last) => self.call_function(last, site),
            None => self.unresolved_call(site),
        }
    }

    /// A function in the namespace of an argument's type.
    fn found_by_argument(&self, token: TokenId, site: &CallSite) -> Option<FunctionId> {
        site.types.iter().find_map(|&ty| {
            let namespace = self.model[self.model.scope_of_type(ty)?].parent?;
            match self.model.member(namespace, self.name(token))? {
                Symbol::Function(last) => Some(last),
                _ => None,
            }
        })
    }

    fn call_method(&mut self, receiver: ExprId, site: CallSite) -> ExprId {
        let Some(token) = site.name else {
            return self.unresolved_call(site);
        };
        let name = self.name(token);
        let owner = self.ty(receiver).decayed();
        if let Some(length) = self.call_length(receiver, token, site.at) {
            return length;
        }
        let has_methods = self.allows(Feature::Methods);
        match owner {
            Type::Struct(id, _) => return self.call_member(receiver, id, token, site),
            Type::Object(object) if has_methods => match builtins::method_of(object.kind, name) {
                Some(method) => return self.call_builtin(method, site),
                None if owner.is_opaque_to_us() => {}
                None => self.missing_member(object, token),
            },
            Type::Unknown => {
                let method = if has_methods {
                    builtins::methods().get(name)
                } else {
                    None
                };
                self.note(token, method.map_or(Referent::Unknown, Referent::Builtin));
            }
            _ => self.fail(token, Failure::UnknownMember { owner, name }),
        }
        self.unresolved_call(site)
    }

    fn call_member(
        &mut self,
        receiver: ExprId,
        id: StructId,
        token: TokenId,
        site: CallSite,
    ) -> ExprId {
        match self.struct_member(id, token) {
            Some(Symbol::Function(last)) => self.call_function(last, site),
            Some(_) => {
                let tokens = Tokens {
                    first: site.at.first,
                    last: token,
                };
                let field = self.member(receiver, token, tokens);
                if !self.is_callable(self.ty(field)) {
                    self.wrong_kind(token, Wanted::Function);
                }
                self.call_object(field, site)
            }
            None => self.unresolved_call(site),
        }
    }

    fn call_length(&mut self, base: ExprId, token: TokenId, at: Tokens) -> Option<ExprId> {
        self.dialect.description().gated(Feature::LengthMethod)?;
        let of = self.ty(base);
        match (self.name(token).as_str(), of) {
            (_, Type::Struct(..)) => None,
            ("length64", Type::Array(_)) => {
                Some(self.length(base, Length::Unknown, Scalar::I64, token, at))
            }
            ("length", _) => {
                self.require_feature(token, Feature::LengthMethod);
                let length = of
                    .elements(self.dialect)
                    .map_or(Length::Unknown, |(_, length)| length);
                Some(self.length(base, length, Scalar::I32, token, at))
            }
            _ => None,
        }
    }

    /// The last overload of a struct's own operator.
    fn operator(&self, ty: Type, spelling: &str) -> Option<FunctionId> {
        let scope = self.model[ty.decayed().as_struct()?].scope;
        match self
            .model
            .member(scope, Name::new(&format!("operator{spelling}")))?
        {
            Symbol::Function(last) => Some(last),
            _ => None,
        }
    }

    pub(super) fn has_operator(&self, ty: Type, spelling: &str) -> bool {
        self.operator(ty, spelling).is_some()
    }

    /// Calls a struct's own operator, if it has that one.
    pub(super) fn call_operator(
        &mut self,
        spelling: &str,
        receiver: ExprId,
        arguments: &[ExprId],
        at: Tokens,
    ) -> Option<ExprId> {
        let last = self.operator(self.ty(receiver), spelling)?;
        let site = CallSite::new(&self.body, None, Some(receiver), arguments.to_vec(), at);
        Some(self.call_function(last, site))
    }
}
