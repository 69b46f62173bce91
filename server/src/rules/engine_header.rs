use super::Diagnostic;
use crate::source::Span;

rule!(
    "engine-header",
    Hint,
    "A header that comes with an engine or a compiler, or that an engine generates, is not here. Names \
     after it are not checked, because it might declare them."
);

pub(super) fn word(span: Span, path: &str) -> Diagnostic {
    RULE.at(span, format!("`{path}` comes with the engine or compiler and was not found, so the code after it is checked only lightly"))
        .help("to check it fully, add its folder to `include` or `virtual-paths` in shaderlens.toml")
}
