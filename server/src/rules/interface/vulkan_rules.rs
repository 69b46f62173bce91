use crate::dialect::{Api, Compiler, Feature};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{Model, Type, Variable};
use crate::source::Premise;
use crate::tables::descriptors::Descriptor;
use crate::tables::modes::Modes;
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "vulkan-rules",
    level: Level::Error,
    explanation: "GLSL that OpenGL accepts breaks a rule of Vulkan's: uniforms live in blocks, \
        resources need a binding, and inputs and outputs need a location.",
    examples: &[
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
}",
    ],
    hooks: &[Hook::Shader(check)],
};

fn check(shader: &Shader<'_>, report: &mut Report) {
    let stated = shader.stated();
    let applies = shader.allows(Feature::LayoutQualifiers) && stated.api == Some(Api::Vulkan);
    if !applies || !shader.may_rest_on(Premise::Tables) {
        return;
    }
    let wants_bindings = stated.compiler == Some(Compiler::Glslang)
        && !stated.maps_bindings
        && !shader.dialect.enables("GL_EXT_descriptor_heap");
    for variable in shader.sure_globals() {
        if variable.ty == Type::Unknown
            || variable.is(Qualifiers::SPIRV_INTRINSIC | Qualifiers::PER_TASK)
        {
            continue;
        }
        let Variable { name, span, .. } = *variable;
        if is_loose_uniform(shader.model, variable) {
            if stated.relaxed_vulkan {
                continue;
            }
            report
                .at(span, format!("Vulkan has no loose uniforms like `{name}`"))
                .help("put it in a uniform block or in push constants");
        } else if !stated.maps_locations && lacks_location(shader.model, variable) {
            report
                .at(span, format!("in Vulkan `{name}` needs a location"))
                .help("add `layout(location = N)`");
        } else if wants_bindings && lacks_binding(variable) {
            report
                .at(span, format!("in Vulkan `{name}` needs a binding"))
                .help("add `layout(binding = N)`");
        }
    }
}

fn is_loose_uniform(model: &Model, variable: &Variable) -> bool {
    variable.mode == Modes::UNIFORM
        && model
            .parts(variable.ty)
            .iter()
            .all(|part| part.as_object().is_none())
}

fn lacks_location(model: &Model, variable: &Variable) -> bool {
    if !variable.mode.intersects(Modes::INPUT | Modes::OUTPUT) || variable.details().has("location")
    {
        return false;
    }
    let Some(id) = variable.ty.innermost().as_struct() else {
        return true;
    };
    model[id]
        .fields
        .iter()
        .all(|&field| model[field].details().attributes.is_empty())
}

fn lacks_binding(variable: &Variable) -> bool {
    let needs_one = match variable.mode {
        Modes::UNIFORM_BUFFER | Modes::STORAGE_BUFFER | Modes::IMAGE => true,
        // glslang does not ask it of a tensor.
        Modes::UNIFORM => variable
            .ty
            .innermost()
            .as_object()
            .is_some_and(|object| object.kind.descriptor != Some(Descriptor::Tensor)),
        _ => false,
    };
    needs_one && !variable.details().has("binding")
}
