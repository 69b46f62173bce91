use super::{Context, Diagnostic};
use crate::source::{Limit, Span};

rule!(
    "limit",
    Error,
    "The shader is past one of the limits that keep shaderlens quick on any input. They lie far above \
     real use, so the usual cause is an include cycle or a macro that multiplies."
);

pub fn passed(span: Span, limit: Limit) -> Diagnostic {
    let diagnostic = RULE.at(span, limit.to_string());
    if limit == Limit::IncludeDepth {
        diagnostic.help("if headers include each other, give them `#pragma once` or guards")
    } else {
        diagnostic
    }
}

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let excess = context.reaches().get(Limit::EntryPoints.most());
    out.extend(excess.map(|reach| {
        passed(context.model[reach.entry.function].span, Limit::EntryPoints).error_if(false)
    }));
}
