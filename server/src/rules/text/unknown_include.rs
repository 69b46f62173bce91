use crate::preprocess::Failure;
use crate::rules::{Fix, Hook, Level, Report, Rule, Shader};
use crate::source::Span;

pub static RULE: Rule = Rule {
    name: "unknown-include",
    level: Level::Error,
    explanation: "An included file was not found. The code after it is checked only lightly, \
        because the file might declare anything.",
    examples: &[],
    hooks: &[Hook::PreprocessorFailure(word)],
};

fn word(shader: &Shader<'_>, span: Span, failure: &Failure, report: &mut Report) {
    if let Failure::UnreadableInclude { path, reason } = failure {
        report.at(span, format!("cannot read `{path}`: {reason}"));
    }
    let Failure::MissingInclude { path, nearest } = failure else {
        return;
    };
    let diagnostic = report.at(span, format!("cannot find `{path}`"));
    let Some(near) = nearest else {
        diagnostic.help("add its folder with `-I`, or under `include` in shaderlens.toml");
        return;
    };
    diagnostic.help(format!("did you mean `{near}`?"));
    // A macro may have written the path.
    let written = shader.text(span);
    if written.contains(path.as_str()) {
        diagnostic.fix(Fix::new(
            format!("Change to `{near}`"),
            span,
            written.replace(path.as_str(), near),
        ));
    }
}
