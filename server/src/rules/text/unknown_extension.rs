use crate::preprocess::Failure;
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::source::{Span, nearest};
use crate::tables::extensions;

pub static RULE: Rule = Rule {
    name: "unknown-extension",
    level: Level::Warning,
    explanation: "An `#extension` names nothing that we know. It is an error if it is required \
        and the flags are glslang's. Unknown names in the shader are then not reported, since \
        the extension might declare them.",
    examples: &[
        "// glslang: -V -S frag
#version 450
#extension GL_EXT_scalar_blok_layout : require
layout(location = 0) out vec4 color;
void main() {
    color = vec4(1);
}",
        "// glslang: -V -S frag
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(location = 0) out vec4 color;
void main() {
    color = vec4(1);
}",
    ],
    hooks: &[Hook::PreprocessorFailure(word)],
};

fn word(shader: &Shader<'_>, span: Span, failure: &Failure, report: &mut Report) {
    let Failure::UnknownExtension { name, required } = *failure else {
        return;
    };
    let known = extensions::table().iter().map(|entry| entry.name.as_str());
    report
        .at(span, format!("unknown extension `{name}`"))
        .suggest(nearest(&name, known))
        .error_if(required && shader.stated().compiler.is_some());
}
