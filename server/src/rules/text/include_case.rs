use std::path::Path;

use crate::preprocess::Failure;
use crate::rules::{Fix, Hook, Level, Report, Rule, Shader};
use crate::source::Span;

pub static RULE: Rule = Rule {
    name: "include-case",
    level: Level::Warning,
    explanation: "An include names its file in the wrong letter case. That works on Windows and \
        fails on Linux.",
    examples: &[],
    hooks: &[Hook::PreprocessorFailure(word)],
};

fn word(shader: &Shader<'_>, span: Span, failure: &Failure, report: &mut Report) {
    let Failure::IncludeCase(file) = *failure else {
        return;
    };
    let written = shader.text(span);
    let corrected = in_case_of(&shader.file(file).path, written);
    let diagnostic = report.at(
        span,
        format!("the file's name has another letter case: {corrected}"),
    );
    diagnostic.help("this only compiles where file names ignore case");
    if corrected != written && written.starts_with(['"', '<']) {
        diagnostic.fix(Fix::new(format!("Change to {corrected}"), span, corrected).safe());
    }
}

/// The parts are paired from the end, for as long as they are alike.
fn in_case_of(actual: &Path, written: &str) -> String {
    let mut parts = actual.iter().rev().peekable();
    let mut pieces: Vec<String> = written
        .split_inclusive(['/', '\\'])
        .map(String::from)
        .collect();
    for piece in pieces.iter_mut().rev() {
        let name = piece.trim_matches(['"', '<', '>', '/', '\\']);
        if name.is_empty() || name == "." {
            continue;
        }
        let Some(part) = parts.next_if(|part| part.eq_ignore_ascii_case(name)) else {
            break;
        };
        *piece = piece.replace(name, &part.to_string_lossy());
    }
    pieces.concat()
}
