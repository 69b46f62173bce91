//! Words numbers and their ranges.

use crate::flow::ranges::Range;
use crate::rules::Diagnostic;
use crate::sema::Body;

/// With at most four digits after the point.
pub(in crate::rules) fn number(value: f64) -> String {
    if value != 0.0 && !(1e-3..1e9).contains(&value.abs()) {
        return format!("{:e}", value as f32);
    }
    format!("{}", (value * 1e4).round() / 1e4 + 0.0)
}

/// "is 3", or "runs from 0 to 1".
pub(in crate::rules) fn takes(range: Range) -> String {
    let rounded = |end: f64| number((end * 1e4).round() / 1e4);
    match range.single() {
        Some(only) => format!("is {}", number(only)),
        None => format!(
            "runs from {} to {}",
            rounded(range.low),
            rounded(range.high)
        ),
    }
}

pub(in crate::rules) fn show_source(diagnostic: &mut Diagnostic, body: &Body, range: Range) {
    let source = body.site(range.source).span();
    if source != diagnostic.span && range.single().is_none() {
        diagnostic.related(source, "its values come from here");
    }
}
