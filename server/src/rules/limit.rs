use super::Diagnostic;
use crate::source::{Limit, Span};

rule!(
    "limit",
    Error,
    "The shader is past one of the limits that keep shaderlens quick on any input. They lie far above \
     real use, so the usual cause is an include cycle or a macro that multiplies."
);

pub fn passed(span: Span, limit: Limit) -> Diagnostic {
    let (most, what) = limit.row();
    let consequence =
        if limit == Limit::Diagnostics { "the rest are not shown" } else { "the shader was not checked" };
    let diagnostic = RULE.at(span, format!("more than {most} {what}: {consequence}"));
    if limit == Limit::IncludeDepth {
        diagnostic.help("if headers include each other, give them `#pragma once` or guards")
    } else {
        diagnostic
    }
}
