use crate::dialect::Stage;
use crate::reflect::is_arrayed;
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{Type, Variable};
use crate::tables::modes::Modes;
use crate::tables::numeric::{Scalar, Shape};
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "stage-interface",
    level: Level::Error,
    explanation: "A GLSL input or output does not suit its stage: geometry and tessellation \
        stages need arrays, compute shaders have no inputs, and no stage passes a `bool`.",
    examples: &[
        "// glslang: -V -S geom
#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
layout(location = 0) in vec3 normal;
void main() {}",
        "// glslang: -V -S geom
#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
layout(location = 0) in vec3 normal[];
void main() {}",
    ],
    hooks: &[Hook::Shader(check)],
};

fn check(shader: &Shader<'_>, report: &mut Report) {
    let Some(stage) = shader.dialect.stage_of_text() else {
        return;
    };
    for variable in shader.sure_globals() {
        if variable.mode.intersects(Modes::INPUT | Modes::OUTPUT)
            && !variable.is(Qualifiers::SPIRV_INTRINSIC)
        {
            check_variable(shader, stage, variable, report);
        }
    }
}

fn noun(variable: &Variable) -> &'static str {
    if variable.mode == Modes::INPUT {
        "input"
    } else {
        "output"
    }
}

fn check_variable(shader: &Shader<'_>, stage: Stage, variable: &Variable, report: &mut Report) {
    let Variable { name, span, ty, .. } = *variable;
    let noun = noun(variable);
    let may_be_array = matches!(ty, Type::Array(_) | Type::Unknown);
    let is_passed_through = shader.dialect.enables("GL_NV_geometry_shader_passthrough");
    if stage == Stage::Compute {
        report
            .at(span, format!("a compute shader has no {noun}s"))
            .help("use a buffer or an image");
    } else if is_arrayed(variable, stage) && !may_be_array && !is_passed_through {
        let stage = stage.row().name;
        let message = format!(
            "the {stage} {noun} `{name}` must be an array, with one element for each vertex"
        );
        report
            .at(span, message)
            .help(format!("declare it as `{name}[]`"));
    } else if ty.innermost().scalar() == Some(Scalar::Bool) {
        report
            .at(span, format!("an {noun} cannot be a `bool`"))
            .help("pass an `int`");
    } else if let (Stage::Vertex, Modes::INPUT) | (Stage::Fragment, Modes::OUTPUT) =
        (stage, variable.mode)
    {
        check_outermost(stage, variable, report);
    }
}

/// For the two ends of the pipeline, where the other side is no shader.
fn check_outermost(stage: Stage, variable: &Variable, report: &mut Report) {
    let what = format!("a {} {}", stage.row().name, noun(variable));
    let element = variable.ty.innermost();
    if let Some((span, word)) = variable.details().word(Qualifiers::INTERPOLATION) {
        report
            .at(
                span,
                format!("{what} is not interpolated, and cannot be `{}`", word.name),
            )
            .help("remove the qualifier");
    } else if stage == Stage::Fragment && element.shape().is_some_and(Shape::is_matrix) {
        report
            .at(variable.span, format!("{what} cannot be a matrix"))
            .help("output its columns");
    } else if element.as_struct().is_some() {
        report.at(
            variable.span,
            format!("{what} cannot be a struct or a block"),
        );
    }
}
