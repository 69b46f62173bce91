mod builtins;
mod functions;
mod layouts;
mod offsets;
mod precision;
mod refused;
mod sizes;
mod variables;
mod vertex_blocks;

use crate::dialect::Feature;
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{Failure, Item, Located, Site, TypeProblem};
use crate::source::Premise;

pub static RULE: Rule = Rule {
    name: "declaration",
    level: Level::Error,
    explanation: "A declaration is not allowed as written: a `void` variable, an array without \
                  elements, a `const` without a value, a sampler that is no uniform, a qualifier \
                  that does not suit it, or an ES fragment shader without a precision for floats.",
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
        Hook::Item(refused::check),
        Hook::Shader(layouts::check),
        Hook::Shader(layouts::check_push_constants),
        Hook::Shader(offsets::check),
        Hook::Shader(precision::check),
        Hook::Shader(vertex_blocks::check),
        Hook::EntryPoint(sizes::check),
    ],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let site = failure.site();
    if let Failure::BadType(problem) = failure.what {
        return word_type(shader, site, problem, report);
    }
    match failure.what {
        Failure::IncompleteType(ty) => report.at(
            site,
            format!(
                "{} is not defined yet, so its size is unknown",
                shader.ty(ty)
            ),
        ),
        Failure::OversizedLiteral => report
            .at(site, "this number does not fit in 32 bits")
            .help("write it as a float, or as a 64-bit integer with the suffix `l`"),
        Failure::GroupSizeUnset => report
            .at(site, "the size of the workgroup is not declared yet")
            .help("move `layout(local_size_x = ...) in;` above this line"),
        Failure::NotBuiltin(name) => report
            .at(site, format!("`{name}` is no part of a builtin block"))
            .help(
                "a builtin block can only be declared again with its own names; put yours in \
                 another block",
            ),
        Failure::BadAnnotation(form) => report.at(site, form),
        Failure::DirectionDiffers { earlier } => report
            .at(
                site,
                "an earlier declaration passes a parameter of this function in another direction",
            )
            .help("give both the same `in`, `out` and `inout`")
            .related(earlier, "declared here"),
        Failure::DefaultRepeated { earlier } => report
            .at(
                site,
                "an earlier declaration has already given this function's defaults",
            )
            .help("keep them only in the first")
            .related(earlier, "declared here"),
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
        Item::Redeclaration(ref variable) => builtins::check(context, site, variable, report),
        Item::Precision(ty) => precision::check_statement(context, site, ty, report),
        Item::Struct {
            has_members: false, ..
        } if !context.allows(Feature::EmptyStructs) => {
            report
                .at(site, "a GLSL struct needs at least one member")
                .help("add a member")
                .rests_on(Premise::AllNames);
        }
        _ => {}
    }
}

fn word_type(shader: &Shader<'_>, site: Site<'_>, problem: TypeProblem, report: &mut Report) {
    let (message, help) = match problem {
        TypeProblem::Unsigned(ty) => (
            format!("{} cannot be `unsigned`", shader.ty(ty)),
            "only an integer can",
        ),
        TypeProblem::Size { given, most } => (
            format!("a size of a vector or a matrix is from 1 to {most}, and this is {given}"),
            "use an array for more",
        ),
        TypeProblem::Base(ty) => (
            format!(
                "a struct cannot inherit from the builtin type {}",
                shader.ty(ty)
            ),
            "make it a member",
        ),
        TypeProblem::SecondBase => (
            "a struct can inherit members from only one other".into(),
            "make this one a member",
        ),
        TypeProblem::Component(ty) => (
            format!("a component is a scalar, and cannot be {}", shader.ty(ty)),
            "use an array",
        ),
        TypeProblem::Sizeless(ty) => (
            format!("{} has no size", shader.ty(ty)),
            "only numbers, and structs and arrays of them, have one",
        ),
        TypeProblem::EnumBase(ty) => (
            format!("an enum holds integers, and cannot be of {}", shader.ty(ty)),
            "use `static const` values",
        ),
    };
    report.at(site, message).help(help);
}
