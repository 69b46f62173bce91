use super::{Context, Diagnostic, Fix};
use crate::source::{FileId, Span};

rule!(
    "include-case",
    Warning,
    "An include names its file in the wrong letter case. That works on Windows and fails on Linux."
);

pub(super) fn word(context: &Context<'_>, span: Span, file: FileId) -> Diagnostic {
    let (written, path) = (context.unit.text(span), &context.unit.file(file).path);
    let actual: Vec<String> = path
        .iter()
        .map(|part| part.to_string_lossy().into_owned())
        .collect();
    let correct = |piece: &str| {
        let name = piece.trim_matches(['"', '<', '>', '/', '\\']);
        actual
            .iter()
            .rfind(|part| part.eq_ignore_ascii_case(name))
            .map_or(piece.into(), |part| piece.replace(name, part))
    };
    let corrected: String = written.split_inclusive(['/', '\\']).map(correct).collect();
    let fix = (corrected != written)
        .then(|| Fix::new(format!("Change to {corrected}"), span, corrected.as_str()).safe());
    RULE.at(
        span,
        format!("the file's name has another letter case: {corrected}"),
    )
    .help("this only compiles where file names ignore case")
    .fix(fix)
}
