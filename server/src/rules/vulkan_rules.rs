use super::{Context, Diagnostic};
use crate::dialect::{Api, Compiler};
use crate::sema::{Type, Variable};
use crate::tables::modes::Modes;
use crate::tables::words::Qualifiers;

rule!(
    "vulkan-rules",
    Error,
    "GLSL that OpenGL accepts breaks a rule of Vulkan's: uniforms live in blocks, resources need a \
     binding, and inputs and outputs need a location.",
    "// glslang: -V -S frag
#version 450
uniform vec4 tint;
layout(location = 0) out vec4 color;
void main() {
    color = tint;
}",
    "// glslang: -V -S frag
#version 450
layout(binding = 0) uniform Material { vec4 tint; };
layout(location = 0) out vec4 color;
void main() {
    color = tint;
}"
);

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let (model, target) = (context.model, context.unit.target());
    if !context.is_glsl()
        || target.stated.api != Some(Api::Vulkan)
        || target.stated.relaxed_vulkan
        || context
            .unit
            .dialect()
            .doubts()
            .contains(crate::source::Doubts::UNMODELLED)
    {
        return;
    }
    let is_plain = |variable: &&Variable| {
        !variable.doubtful
            && variable.ty != Type::Unknown
            && !variable.is(Qualifiers::SPIRV_INTRINSIC | Qualifiers::PER_TASK)
    };
    for variable in model
        .global_variables()
        .map(|(_, variable)| variable)
        .filter(is_plain)
    {
        let (name, details) = (variable.name, variable.details());
        let at = |message: String| RULE.at(variable.span, message);
        let has_placed_members = || {
            variable.ty.innermost().as_struct().is_some_and(|id| {
                model[id]
                    .fields
                    .iter()
                    .any(|&field| !model[field].details().attributes.is_empty())
            })
        };
        let is_opaque = || {
            model
                .parts(variable.ty)
                .iter()
                .any(|part| part.as_object().is_some())
        };
        let is_bound = variable
            .mode
            .intersects(Modes::UNIFORM_BUFFER | Modes::STORAGE_BUFFER | Modes::IMAGE)
            || variable.mode == Modes::UNIFORM
                && variable
                    .ty
                    .innermost()
                    .as_object()
                    .is_some_and(|object| object.kind.name != "tensorARM");
        if variable.mode == Modes::UNIFORM && !is_opaque() {
            out.push(
                at(format!("Vulkan has no loose uniforms like `{name}`"))
                    .help("put it in a uniform block or in push constants"),
            );
        } else if variable.mode.intersects(Modes::INPUT | Modes::OUTPUT)
            && !details.has("location")
            && !has_placed_members()
        {
            out.push(
                at(format!("in Vulkan `{name}` needs a location"))
                    .help("add `layout(location = N)`"),
            );
        } else if is_bound
            && !details.has("binding")
            && !context.unit.dialect().enables("GL_EXT_descriptor_heap")
            && target.stated.compiler == Some(Compiler::Glslang)
        {
            out.push(
                at(format!("in Vulkan `{name}` needs a binding")).help("add `layout(binding = N)`"),
            );
        }
    }
}
