//! Words the chain of causes from what differs between threads to where that does harm.

use crate::flow::uniformity::{Link, Step};
use crate::rules::{Context, Diagnostic};
use crate::source::{FileId, Span};

/// In bytes. A longer piece of code is not quoted.
const LONGEST_QUOTE: usize = 40;

/// In backticks, or `otherwise`.
pub(in crate::rules) fn quoted(context: &Context<'_>, span: Span, otherwise: &str) -> String {
    let text = context.text(span);
    if span.file == FileId::GENERATED
        || text.is_empty()
        || text.len() > LONGEST_QUOTE
        || text.contains(['\n', '`'])
    {
        return otherwise.into();
    }
    format!("`{text}`")
}

/// `among` is "threads" or "pixels".
pub(in crate::rules) fn show_causes(
    diagnostic: &mut Diagnostic,
    context: &Context<'_>,
    chain: &[Link],
    among: &str,
) {
    for link in chain {
        let message = match link.step {
            Step::Source => format!(
                "{} differs between {among}",
                quoted(context, link.at, "this")
            ),
            Step::Assigned(variable) => format!("so `{}` does too", context.model[variable].name),
            Step::Condition => "so this condition does too".into(),
            Step::Jump => format!("so only some {among} leave here"),
            Step::Call => format!("so only some {among} make this call"),
        };
        diagnostic.related(link.at, message);
    }
}
