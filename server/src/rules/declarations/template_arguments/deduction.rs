//! Calls from which a function template's arguments cannot follow.

use crate::preprocess::Kind;
use crate::rules::{Context, Report};
use crate::sema::{Body, Call, ExprId, FunctionId, Symbol, Type};
use crate::source::Name;
use crate::syntax::{DeclKind, ExprKind, TokenId, Tree, Variables};
use crate::tables::builtins;

pub(super) fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    let model = context.model;
    if body.function.is_some_and(|id| model[id].is_instance) {
        return;
    }
    for (id, call) in body.function_calls() {
        let (Some(template), Some(name)) = (model[id].template, call.name) else {
            continue;
        };
        let gives_arguments = body.origin.tree[TokenId(name.0 + 1)].kind != Kind::OpenParen;
        // The namespace of an argument's type may add overloads.
        let has_scope = |&argument: &ExprId| model.scope_of_type(body[argument].ty).is_some();
        if gives_arguments
            || body[call.arguments].iter().any(has_scope)
            || !is_only_overload(context, id)
        {
            continue;
        }
        let saved = &model[template].primary;
        let DeclKind::Function(written) = &saved.tree[saved.inner()].kind else {
            continue;
        };
        let heading = Heading {
            tree: &saved.tree,
            parameters: &written.parameters,
        };
        for parameter in saved.parameters() {
            let Some(wanted) = parameter.name.map(|token| saved.tree[token].name) else {
                continue;
            };
            let message = if let Some(types) = heading.rival_types(wanted, body, call) {
                let [one, other] = types.map(|ty| context.ty(ty));
                format!("`{wanted}` would have to be both {one} and {other}")
            } else if parameter.default.is_none() && !heading.mentions(wanted) {
                format!("no argument tells what `{wanted}` is")
            } else {
                continue;
            };
            report
                .at(body.origin.site(name), message)
                .help(format!(
                    "say what it is, as in `{}<...>(...)`",
                    model[id].name
                ))
                .related(model[id].span, "declared here");
            break;
        }
    }
}

fn is_only_overload(context: &Context<'_>, id: FunctionId) -> bool {
    let function = &context.model[id];
    let Some(template) = function.template else {
        return false;
    };
    let last = context
        .model
        .member(context.model[template].primary.scope, function.name);
    matches!(last, Some(Symbol::Function(last)) if last == id)
        && function.previous_overload.is_none()
        && !function.is_doubtful()
        && builtins::functions(context.language())
            .get(function.name)
            .is_none()
}

/// A template's function as it is written.
struct Heading<'a> {
    tree: &'a Tree,
    parameters: &'a [Variables],
}

impl Heading<'_> {
    fn mentions(&self, wanted: Name) -> bool {
        let ranges = self.parameters.iter().map(|parameter| parameter.tokens);
        let mut tokens = ranges.flat_map(|range| range.first.0..=range.last.0);
        tokens.any(|token| self.tree[TokenId(token)].name == wanted)
    }

    /// Of two arguments whose parameters are both of just this type.
    fn rival_types(&self, wanted: Name, body: &Body, call: &Call) -> Option<[Type; 2]> {
        let is_of_wanted = |parameter: &Variables| matches!(self.tree[parameter.ty].kind, ExprKind::Name(token) if self.tree[token].name == wanted);
        let pairs = self.parameters.iter().zip(&body[call.arguments]);
        let mut given = pairs
            .filter(|(parameter, _)| is_of_wanted(parameter))
            .filter_map(|(_, &argument)| body[argument].ty.numeric());
        let first = given.next()?;
        // Whether an integer is signed may hang on a literal, which we do not follow as closely.
        let rival = given.find(|other| {
            other.scalar.is_float() != first.scalar.is_float()
                || other.shape.components() != first.shape.components()
        })?;
        Some([first, rival].map(|numeric| Type::from(numeric).concrete()))
    }
}
