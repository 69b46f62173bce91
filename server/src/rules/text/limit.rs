use crate::rules::{Diagnostic, Hook, Level, Report, Rule, Shader};
use crate::source::{Limit, Span};
use crate::unit::Chunk;
use crate::{preprocess, sema, syntax};

pub static RULE: Rule = Rule {
    name: "limit",
    level: Level::Error,
    explanation: "The shader is past one of the limits that keep shaderlens quick on any input. \
        They lie far above real use, so the usual cause is an include cycle or a macro that \
        multiplies.",
    examples: &[],
    hooks: &[Hook::Shader(check_entry_points)],
};

pub fn passed(span: Span, limit: Limit) -> Diagnostic {
    let mut diagnostic = RULE.at(span, limit.to_string());
    if limit == Limit::IncludeDepth {
        diagnostic.help("if headers include each other, give them `#pragma once` or guards");
    }
    diagnostic
}

/// The first limit that the chunk passed. It is then all that is said of the shader.
pub fn refusal(chunk: &Chunk) -> Option<Diagnostic> {
    for (span, failure) in &chunk.preprocessor_failures {
        if let preprocess::Failure::Limit(limit) = *failure {
            return Some(passed(*span, limit));
        }
    }
    for (span, failure) in &chunk.syntax_failures {
        if let syntax::Failure::Limit(limit) = *failure {
            return Some(passed(*span, limit));
        }
    }
    for failure in &chunk.checked.failures {
        if let sema::Failure::Limit(limit) = failure.what {
            let mut diagnostic = passed(failure.span(), limit);
            if let Some(site) = failure.origin.instantiated_at {
                diagnostic.related(site, "in the template instance needed here");
            }
            return Some(diagnostic);
        }
    }
    None
}

fn check_entry_points(shader: &Shader<'_>, report: &mut Report) {
    if let Some(excess) = shader.reaches().get(Limit::EntryPoints.most()) {
        let span = shader.model[excess.entry.function].span;
        report.at(span, Limit::EntryPoints.to_string()).only_warn();
    }
}
