//! Finds out what a call calls: a type, a keyword, a function or a method.

use super::call_site::CallSite;
use crate::dialect::Feature;
use crate::sema::convert::Cost;
use crate::sema::matching::Fit;
use crate::sema::names::Found;
use crate::sema::{
    Checker, ExprId, ExprKind, Failure, FunctionId, Referent, Symbol, TypeProblem, Value,
    VariableId, Wanted,
};
use crate::syntax::{self, ExprKind as Written, TokenId, Tokens};
use crate::tables::builtins::{self, Builtin};
use crate::tables::numeric::Scalar;
use crate::tables::objects::Traits;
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
        if ty.innermost().as_object().is_some()
            && !ty.innermost().is_opaque_to_us()
            && !ty.is_object(Traits::Constants)
        {
            self.fail(at, Failure::BadType(TypeProblem::Sizeless(ty)));
        }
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
}
