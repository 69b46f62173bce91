mod functions;
mod layouts;
mod precision;
mod variables;

use crate::dialect::Feature;
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{Failure, Item, Located};
use crate::source::Premise;

pub static RULE: Rule = Rule {
    name: "declaration",
    level: Level::Error,
    explanation: "A declaration is not allowed as written: a `void` variable, an array without \
        elements, a `const` without a value, a sampler that is no uniform, a qualifier that does \
        not suit it, or an ES fragment shader without a precision for floats.",
    examples: &[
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
}",
    ],
    hooks: &[
        Hook::Failure(word),
        Hook::Item(check),
        Hook::Shader(layouts::check),
        Hook::Shader(precision::check),
        Hook::Shader(variables::check_vertex_outputs),
    ],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let site = failure.site();
    match failure.what {
        Failure::IncompleteType(ty) => report.at(
            site,
            format!(
                "{} is not defined yet, so its size is unknown",
                shader.ty(ty)
            ),
        ),
        Failure::ArraySize(size) => report.at(
            site,
            format!("an array needs at least one element, and this size is {size}"),
        ),
        Failure::ArraySizeType(ty) => report.at(
            site,
            format!(
                "an array's size must be an integer, and this is {}",
                shader.ty(ty)
            ),
        ),
        Failure::ResultDiffers { earlier } => {
            let name = shader.text(site.span());
            report
                .at(
                    site,
                    format!("`{name}` was declared with another result type"),
                )
                .related(earlier, "declared here")
        }
        _ => return,
    };
}

fn check(context: &Context<'_>, item: &Located<Item>, report: &mut Report) {
    let site = item.site();
    match item.what {
        Item::Variable(ref declared) => variables::check(context, site, declared, report),
        Item::Function(ref declared) => functions::check(context, site, declared, report),
        Item::Layout { word, value } => layouts::check_value(site, word, value, report),
        Item::Struct { has_members: false } if !context.allows(Feature::EmptyStructs) => {
            report
                .at(site, "a GLSL struct needs at least one member")
                .help("add a member")
                .rests_on(Premise::AllNames);
        }
        _ => {}
    }
}
