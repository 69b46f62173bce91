use super::{Context, Diagnostic, Fix, limit};
use crate::preprocess::Kind;
use crate::source::{Name, Span};
use crate::syntax::Failure;

rule!(
    "syntax",
    Error,
    "The text does not parse. A missing `;` or bracket is reported where it belongs, and costs only its \
     own statement.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float gain = 2
    return gain;
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float gain = 2;
    return gain;
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, fault: &Failure) -> Diagnostic {
    match fault {
        Failure::Limit(passed) => limit::passed(span, *passed),
        Failure::NestedFunction => RULE
            .at(span, "a function cannot be defined inside another")
            .help("move it above this function"),
        Failure::Missing(kind) => {
            let source = context.unit.file(span.file);
            let next = source.tokens.get(
                source
                    .tokens
                    .partition_point(|token| token.start < span.end),
            );
            let ends_line = *kind == Kind::Semicolon && next.is_none_or(|next| next.starts_line());
            RULE.at(span, format!("expected `{}` after this", kind.text()))
                .fix(ends_line.then(|| Fix::new("Add `;`", span.at_end(), ";")))
        }
        Failure::Expected {
            wanted,
            found: None,
        } => RULE.at(span, format!("expected {wanted} after this")),
        Failure::Expected {
            wanted,
            found: Some(found),
        } => RULE.at(span, format!("expected {wanted}, and found `{found}`")),
    }
}

pub(super) fn bad_literal(context: &Context<'_>, span: Span, text: Name) -> Diagnostic {
    RULE.at(
        span,
        format!("`{text}` is not a number in {}", context.unit.language()),
    )
}
