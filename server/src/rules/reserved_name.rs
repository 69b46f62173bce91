use super::{Context, Diagnostic};
use crate::source::{Name, Span};

rule!(
    "reserved-name",
    Error,
    "A keyword of this language version, or a name that starts with `gl_`, is used for a declaration.",
    "// glslang: -V -S frag
#version 450
layout(location = 0) out vec4 color;
void main() {
    vec4 sample = vec4(1);
    color = vec4(0);
}",
    "// glslang: -V -S frag
#version 450
layout(location = 0) out vec4 color;
void main() {
    vec4 texel = vec4(1);
    color = vec4(0);
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, name: Name) -> Diagnostic {
    let version = context
        .unit
        .dialect()
        .version()
        .map_or(String::new(), |version| format!(" {version}"));
    let message = if name.starts_with("gl_") {
        "names that start with `gl_` are reserved".into()
    } else {
        format!(
            "`{name}` is a keyword in {}{version}",
            context.unit.language()
        )
    };
    RULE.at(span, message).help("choose another name")
}
