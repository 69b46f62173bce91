use super::{Context, Diagnostic};
use crate::source::{Name, Span, nearest};
use crate::tables::extensions;

rule!(
    "unknown-extension",
    Warning,
    "An `#extension` names nothing that we know. It is an error if it is required and the flags are \
     glslang's. Unknown names in the shader are then not reported, since the extension might declare \
     them.",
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
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, name: Name, required: bool) -> Diagnostic {
    let near = nearest(
        &name,
        extensions::table().iter().map(|entry| entry.name.as_str()),
    );
    RULE.at(span, format!("unknown extension `{name}`"))
        .suggest(near)
        .error_if(required && context.unit.target().stated.compiler.is_some())
}
