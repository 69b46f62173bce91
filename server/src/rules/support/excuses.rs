//! Why a value that seems unset may have one in every shader that is built.

use crate::flow::assignment::{Gap, GapKind};
use crate::rules::{Context, Diagnostic, Level};
use crate::sema::{Body, Expr, ExprId, ExprKind, Variable};
use crate::source::Span;
use crate::tables::words::Qualifiers;

/// Makes it a hint if the build or the host may well rule out the path. With no `gap`, nothing writes the variable.
pub fn excuse_unset(
    diagnostic: &mut Diagnostic,
    context: &Context<'_>,
    body: &Body,
    variable: &Variable,
    gap: Option<Gap>,
) {
    if let Some(gap) = gap {
        if switches_on_specialization(context, body, gap) {
            diagnostic.level = Level::Hint;
        }
    } else if let Some(mention) = skipped_mention(context, body, variable) {
        diagnostic.related(mention, "this branch is not compiled, and may write it");
        diagnostic.level = Level::Hint;
    }
}

/// The host picks its value from a list when it makes the pipeline.
fn switches_on_specialization(context: &Context<'_>, body: &Body, gap: Gap) -> bool {
    let is_tested = |(id, expr): (ExprId, &Expr)| {
        matches!(expr.kind, ExprKind::Variable(constant) if context.model[constant].is(Qualifiers::SPECIALIZED))
            && body.site(id).span() == gap.at
    };
    gap.kind == GapKind::Switch && body.exprs().any(is_tested)
}

fn skipped_mention(context: &Context<'_>, body: &Body, variable: &Variable) -> Option<Span> {
    let whole = body.span(body[body.root?].tokens);
    let file = context.file(whole.file);
    let mut tokens = context
        .skipped_within(whole)
        .flat_map(|branch| file.tokens_in(branch.range()));
    Some(
        tokens
            .find(|token| token.name == variable.name)?
            .span(whole.file),
    )
}
