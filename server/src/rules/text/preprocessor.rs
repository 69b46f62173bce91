use crate::dialect::{Feature, GlslVersion};
use crate::preprocess::{Failure, Malformed, Unreadable};
use crate::rules::{Hook, Level, Report, Rule, Shader, counted, extension_fix, listed};
use crate::source::{Span, nearest};
use crate::tables::directives::DirectiveKind;
use crate::tables::{directives, extensions};

pub static RULE: Rule = Rule {
    name: "preprocessor",
    level: Level::Error,
    explanation: "A directive or a macro call is malformed, or the file cannot be read as a \
        shader.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
#define SCALE(x, by) ((x) * (by))
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return SCALE(uv.x);
}",
        "// dxc: -T ps_6_6 -E main
#define SCALE(x, by) ((x) * (by))
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return SCALE(uv.x, 2);
}",
    ],
    hooks: &[Hook::PreprocessorFailure(word)],
};

fn word(shader: &Shader<'_>, span: Span, failure: &Failure, report: &mut Report) {
    let Failure::Malformed(problem) = failure else {
        return;
    };
    let diagnostic = report.at(span, message(problem));
    match problem {
        Malformed::UnknownDirective(name) => {
            let near = nearest(name, directives::USUAL.iter().map(|&(name, _)| name));
            // Engines add directives of their own, and take them out before they compile.
            diagnostic
                .suggest(near)
                .error_if(near.is_some() || shader.stated().compiler.is_some())
        }
        Malformed::ArgumentCount { definition, .. } => {
            diagnostic.related(definition.span, "defined here")
        }
        Malformed::Trailing(kind) => diagnostic
            .help(match kind {
                DirectiveKind::Else => "for another condition, write `#elif`",
                DirectiveKind::Ifdef | DirectiveKind::Ifndef => "it tests only whether one name is defined; for more, write `#if defined(A) || B == 2`",
                _ => "remove it, or make it a comment",
            })
            .error_if(!shader.allows(Feature::TextAfterDirectives)),
        Malformed::BadPaste(_) => diagnostic.help("remove the `##`"),
        Malformed::BadVersion => diagnostic.help(format!(
            "the versions are {}; and 100, 300 es, 310 es and 320 es",
            listed(GlslVersion::DESKTOP, "and")
        )),
        Malformed::VersionBeforeVulkan => diagnostic.help("write `#version 450`"),
        Malformed::IncludeNeedsExtension => {
            let extension = extensions::for_includes();
            diagnostic.fix(extension.map(|name| extension_fix(shader.unit, span.file, name).safe()))
        }
        Malformed::Unreadable(Unreadable::OpenComment(_)) => diagnostic,
        Malformed::Unreadable(_) => diagnostic.help("save it as UTF-8"),
        _ => diagnostic,
    };
}

fn message(problem: &Malformed) -> String {
    match problem {
        Malformed::UnknownDirective(name) => format!("`#{name}` is no directive"),
        Malformed::Expected(what) => format!("the directive needs {what}"),
        Malformed::Unmatched(name) => format!("`#{name}` has no `#if`"),
        Malformed::Trailing(_) => "this text is no part of the directive, and has no effect".into(),
        Malformed::AfterElse(name) => format!("`#{name}` comes after `#else`"),
        Malformed::Unclosed => "this conditional has no `#endif`".into(),
        Malformed::BadCondition => "the condition is no integer expression".into(),
        Malformed::DivisionByZero => "the condition divides by zero".into(),
        Malformed::UnclosedCall(name) => format!("the call of the macro `{name}` has no `)`"),
        Malformed::ArgumentCount { definition, given } => {
            let heading = definition.heading();
            let wanted = counted(
                definition.parameters.as_ref().map_or(0, Vec::len),
                "argument",
            );
            format!("the macro `{heading}` takes {wanted}, and this call has {given}")
        }
        Malformed::BadPaste(text) => format!("`##` gives `{text}`, which is not one token"),
        Malformed::BadVersion => "there is no such GLSL version".into(),
        Malformed::LateVersion => "`#version` must come first, and only once".into(),
        Malformed::VersionBeforeVulkan => {
            "Vulkan needs at least `#version 140` or `#version 310 es`".into()
        }
        Malformed::ReservedMacro(name) => {
            format!("`{name}` cannot be defined: macros that start with `GL_` are reserved")
        }
        Malformed::IncludeNeedsExtension => {
            "glslang needs `GL_GOOGLE_include_directive` for `#include`".into()
        }
        Malformed::Unreadable(Unreadable::OpenComment(_)) => "this comment has no `*/`".into(),
        Malformed::Unreadable(_) => {
            "the file has NUL bytes: it is binary, or UTF-16 without a byte order mark".into()
        }
    }
}
