use super::{Diagnostic, Fix};
use crate::source::Span;

rule!(
    "unknown-include",
    Error,
    "An included file was not found. The code after it is checked only lightly, because the file might \
     declare anything."
);

pub(super) fn missing(span: Span, path: &str, nearest: Option<&str>) -> Diagnostic {
    let diagnostic = RULE.at(span, format!("cannot find `{path}`"));
    match nearest {
        Some(near) => diagnostic
            .help(format!("did you mean `{near}`?"))
            .fix(Fix::new(
                format!("Change to `{near}`"),
                span,
                format!("\"{near}\""),
            )),
        None => diagnostic.help("add its folder with `-I`, or under `include` in shaderlens.toml"),
    }
}

pub(super) fn unreadable(span: Span, path: &str, reason: &str) -> Diagnostic {
    RULE.at(span, format!("cannot read `{path}`: {reason}"))
}
