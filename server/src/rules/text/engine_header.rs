use crate::preprocess::Failure;
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::source::Span;

pub static RULE: Rule = Rule {
    name: "engine-header",
    level: Level::Hint,
    explanation: "A header that comes with an engine, a compiler or a submodule, or that an engine generates, \
        is not here. Names after it are not checked, because it might declare them.",
    examples: &[],
    hooks: &[Hook::PreprocessorFailure(word)],
};

fn word(_: &Shader<'_>, span: Span, failure: &Failure, report: &mut Report) {
    let Failure::AbsentEngineHeader(path) = failure else {
        return;
    };
    let message = format!(
        "`{path}` comes with the engine, the compiler or a submodule and was not found, \
     so the code after it is checked only lightly"
    );
    report.at(span, message).help(
        "to check it fully, add its folder to `include` or `virtual-paths` in shaderlens.toml",
    );
}
