use super::{Context, Diagnostic, Fix};
use crate::sema::DeclarationProblem;
use crate::source::Span;

rule!(
    "declaration",
    Error,
    "A declaration is not allowed as written: a `void` variable, an array without elements, a `const` \
     without a value, a sampler that is no uniform, a qualifier that does not suit it, or an ES fragment shader without a precision for \
     floats.",
    "// glslang: -V -S frag
#version 450
const float gain;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(gain);
}",
    "// glslang: -V -S frag
#version 450
const float gain = 2.0;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(gain);
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, problem: DeclarationProblem) -> Diagnostic {
    let name = context.unit.text(span);
    let at = |message: String| RULE.at(span, message);
    match problem {
        DeclarationProblem::Void => at(format!("`{name}` cannot be `void`")),
        DeclarationProblem::Incomplete(ty) => at(format!(
            "{} is not defined yet, so its size is unknown",
            context.ty(ty)
        )),
        DeclarationProblem::ArraySize(size) => at(format!(
            "an array needs at least one element, and this size is {size}"
        )),
        DeclarationProblem::ArraySizeType(ty) => at(format!(
            "an array's size must be an integer, and this is {}",
            context.ty(ty)
        )),
        DeclarationProblem::NeedsInitializer => at(format!("the constant `{name}` needs a value")),
        DeclarationProblem::NeedsSize => {
            at(format!("the array `{name}` needs a size or an initializer"))
        }
        DeclarationProblem::NoInitializerAllowed => at(format!(
            "`{name}` gets its value from outside or from code, and cannot have an initializer"
        )),
        DeclarationProblem::OpaqueOutsideUniform(ty) => at(format!(
            "a {} can only be a uniform or a parameter",
            context.ty(ty)
        )),
        DeclarationProblem::LocalStorage(word) => {
            at(format!("a local variable cannot be `{word}`"))
                .help("declare it outside the function")
        }
        DeclarationProblem::ResultDiffers(earlier) => {
            at(format!("`{name}` was declared with another result type"))
                .related(earlier, "declared here")
        }
        DeclarationProblem::NoOpaquePrecision(ty) => at(format!(
            "GLSL ES has no default precision for {}",
            context.ty(ty)
        ))
        .help(format!(
            "add `precision highp {};` above",
            ty.spell(context.unit.language())
        )),
        DeclarationProblem::NoPrecision => {
            let source = context.unit.file(span.file);
            let directives = context.unit.notes().flat_map(|notes| {
                notes
                    .version
                    .into_iter()
                    .chain(notes.extensions.iter().map(|extension| extension.0))
            });
            let above = directives
                .filter(|directive| directive.file == span.file && directive.end < span.start)
                .max();
            let start = above.map_or(0, |directive| {
                source.line_start(source.line_of(directive.end) + 1)
            });
            let fix = Fix::new(
                "Add `precision highp float;`",
                Span {
                    start,
                    end: start,
                    ..span
                },
                format!("precision highp float;{}", source.line_break()),
            );
            at("an ES fragment shader has no default precision for `float`".into())
                .help("add `precision highp float;` above")
                .fix(fix)
        }
    }
}
