use super::{Context, Diagnostic, counted, extension_fix, listed};
use crate::dialect::GlslVersion;
use crate::preprocess::{Malformed, Unreadable};
use crate::source::{Name, Span, nearest};

rule!(
    "preprocessor",
    Error,
    "A directive or a macro call is malformed, or the file cannot be read as a shader.",
    "// dxc: -T ps_6_6 -E main
#define SCALE(x, by) ((x) * (by))
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return SCALE(uv.x);
}",
    "// dxc: -T ps_6_6 -E main
#define SCALE(x, by) ((x) * (by))
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return SCALE(uv.x, 2);
}"
);

pub const DIRECTIVES: &[&str] = &[
    "define",
    "undef",
    "if",
    "ifdef",
    "ifndef",
    "elif",
    "else",
    "endif",
    "include",
    "pragma",
    "error",
    "line",
    "version",
    "extension",
];

pub(super) fn word(context: &Context<'_>, span: Span, problem: &Malformed) -> Diagnostic {
    let at = |message: &str| RULE.at(span, message);
    match problem {
        Malformed::UnknownDirective(name) => {
            let near = nearest(name, DIRECTIVES.iter().copied());
            // Engines add directives of their own, and take them out before they compile.
            at(&format!("`#{name}` is no directive"))
                .suggest(near)
                .error_if(near.is_some() || context.unit.target().stated.compiler.is_some())
        }
        Malformed::Expected(what) => at(&format!("the directive needs {what}")),
        Malformed::Unmatched(name) => at(&format!("`#{name}` has no `#if`")),
        Malformed::AfterElse(name) => at(&format!("`#{name}` comes after `#else`")),
        Malformed::Unclosed => at("this conditional has no `#endif`"),
        Malformed::BadCondition => at("the condition is no integer expression"),
        Malformed::DivisionByZero => at("the condition divides by zero"),
        Malformed::UnclosedCall(name) => at(&format!("the call of the macro `{name}` has no `)`")),
        Malformed::ArgumentCount { definition, given } => {
            let wanted = counted(
                definition.parameters.as_ref().map_or(0, Vec::len),
                "argument",
            );
            at(&format!(
                "the macro `{}` takes {wanted}, and this call has {given}",
                definition.heading()
            ))
            .related(definition.span, "defined here")
        }
        Malformed::BadPaste(text) => {
            at(&format!("`##` gives `{text}`, which is not one token")).help("remove the `##`")
        }
        Malformed::BadVersion => at("there is no such GLSL version").help(format!(
            "the versions are {}; and 100, 300 es, 310 es and 320 es",
            listed(GlslVersion::DESKTOP, "and")
        )),
        Malformed::LateVersion => at("`#version` must come first, and only once"),
        Malformed::VersionBeforeVulkan => {
            at("Vulkan needs at least `#version 140` or `#version 310 es`")
                .help("write `#version 450`")
        }
        Malformed::ReservedMacro(name) => at(&format!(
            "`{name}` cannot be defined: macros that start with `GL_` are reserved"
        )),
        Malformed::IncludeNeedsExtension => {
            let fix = extension_fix(
                context.unit,
                span.file,
                Name::new("GL_GOOGLE_include_directive"),
            );
            at("glslang needs `GL_GOOGLE_include_directive` for `#include`").fix(fix.safe())
        }
        Malformed::Unreadable(Unreadable::OpenComment(_)) => at("this comment has no `*/`"),
        Malformed::Unreadable(_) => {
            at("the file has NUL bytes: it is binary, or UTF-16 without a byte order mark")
                .help("save it as UTF-8")
        }
    }
}
