//! A call whose arguments are typed and whose callee is still to be chosen.

use crate::sema::matching::Fit;
use crate::sema::symbols::TemplateArgument;
use crate::sema::{
    Access, Body, Call, Callee, Checker, ExprId, ExprKind, Failure, Mismatch, Resolution, Type,
    Value,
};
use crate::syntax::{TokenId, Tokens};
use crate::tables::signature::Passing;

pub(super) struct CallSite {
    /// `None` for an operator.
    pub name: Option<TokenId>,
    pub receiver: Option<ExprId>,
    pub arguments: Vec<ExprId>,
    /// Those of the arguments as they are written.
    pub types: Vec<Type>,
    pub template_arguments: Vec<TemplateArgument>,
    pub at: Tokens,
}

impl CallSite {
    pub fn new(
        body: &Body,
        name: Option<TokenId>,
        receiver: Option<ExprId>,
        arguments: Vec<ExprId>,
        at: Tokens,
    ) -> CallSite {
        CallSite {
            name,
            receiver,
            types: arguments
                .iter()
                .map(|&argument| body[argument].ty)
                .collect(),
            arguments,
            template_arguments: Vec::new(),
            at,
        }
    }

    pub fn name_tokens(&self) -> Tokens {
        self.name.map_or(self.at, Tokens::from)
    }

    pub fn has_unknown(&self) -> bool {
        self.types.contains(&Type::Unknown)
    }
}

impl Checker<'_> {
    pub(super) fn add_call(
        &mut self,
        site: CallSite,
        callee: Callee,
        resolution: Resolution,
        ty: Type,
        value: Value,
    ) -> ExprId {
        let arguments = self.body.add_list(&site.arguments);
        let (id, expr) = self.body.next_call();
        self.body.calls.push(Call {
            expr,
            callee,
            resolution,
            name: site.name,
            receiver: site.receiver,
            arguments,
        });
        self.add(ExprKind::Call(id), ty, value, site.at)
    }

    pub(super) fn failed_call(&mut self, site: CallSite, closest: Callee) -> ExprId {
        self.add_call(
            site,
            closest,
            Resolution::Failed,
            Type::Unknown,
            Value::Constant,
        )
    }

    /// A call of something that we know nothing of.
    pub(super) fn unresolved_call(&mut self, mut site: CallSite) -> ExprId {
        if let Some(receiver) = site.receiver {
            site.arguments.insert(0, receiver);
        }
        self.hole(&site.arguments, site.at)
    }

    /// Returns the argument as its parameter gets it.
    pub(super) fn pass_argument(
        &mut self,
        argument: ExprId,
        wanted: Type,
        passing: Passing,
    ) -> ExprId {
        // An object is a handle, which is neither converted nor changed.
        if wanted.innermost().as_object().is_some() {
            return argument;
        }
        if !passing.writes() {
            return self.converted(argument, wanted);
        }
        if self.ty(argument).innermost().as_object().is_none() {
            let access = if passing == Passing::Out {
                Access::Write
            } else {
                Access::ReadWrite
            };
            self.write(argument, access, true);
        }
        argument
    }

    /// Fails at the argument that does not fit, or at the name if their number is wrong.
    pub(super) fn mismatch(&mut self, mismatch: Mismatch, fit: Fit, site: &CallSite) {
        let name = site.name_tokens();
        let argument = fit
            .first_wrong_argument()
            .map(|position| self.body[site.arguments[position]].written());
        let is_on_line_of_name = |argument: &Tokens| {
            let mut between = (name.first.0 + 1..=argument.first.0).map(TokenId);
            !between.any(|token| self.tree[token].starts_line())
        };
        let at = argument.filter(is_on_line_of_name).unwrap_or(name);
        self.fail(at, Failure::NoOverload(Box::new(mismatch)));
    }
}
