use super::{Context, Diagnostic};
use crate::dialect::Stage;
use crate::reflect::is_arrayed;
use crate::sema::Type;
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::words::Qualifiers;

rule!(
    "stage-interface",
    Error,
    "A GLSL input or output does not suit its stage: geometry and tessellation stages need arrays, \
     compute shaders have no inputs, and no stage passes a `bool`.",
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
void main() {}"
);

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let Some(stage) = context
        .unit
        .target()
        .stated
        .stage
        .filter(|_| context.is_glsl())
    else {
        return;
    };
    for (_, variable) in context.model.global_variables().filter(|(_, variable)| {
        variable.mode.intersects(Modes::INPUT | Modes::OUTPUT) && !variable.doubtful
    }) {
        let (name, stage_name, is_input) = (
            variable.name,
            stage.row().name,
            variable.mode == Modes::INPUT,
        );
        let noun = if is_input { "input" } else { "output" };
        let at = |message: String| RULE.at(variable.span, message);
        // The two ends of the pipeline, where the other side is no shader.
        let is_outermost = matches!(
            (stage, is_input),
            (Stage::Vertex, true) | (Stage::Fragment, false)
        );
        let interpolation =
            variable.details().words.iter().find(|(_, word)| {
                matches!(word.name.as_str(), "flat" | "smooth" | "noperspective")
            });
        let is_passed_through = context
            .unit
            .dialect()
            .enables("GL_NV_geometry_shader_passthrough");
        if variable.is(Qualifiers::SPIRV_INTRINSIC) {
            continue;
        } else if stage == Stage::Compute {
            out.push(
                at(format!("a compute shader has no {noun}s")).help("use a buffer or an image"),
            );
        } else if is_arrayed(variable, stage)
            && !matches!(variable.ty, Type::Array(_) | Type::Unknown)
            && !is_passed_through
        {
            out.push(
                at(format!(
                    "the {stage_name} {noun} `{name}` must be an array, with one element for each vertex"
                ))
                .help(format!("declare it as `{name}[]`")),
            );
        } else if variable.ty.innermost().scalar() == Some(Scalar::Bool) {
            out.push(at(format!("an {noun} cannot be a `bool`")).help("pass an `int`"));
        } else if let Some((span, word)) = interpolation.filter(|_| is_outermost) {
            out.push(
                RULE.at(
                    *span,
                    format!(
                        "a {stage_name} {noun} is not interpolated, and cannot be `{}`",
                        word.name
                    ),
                )
                .help("remove the qualifier"),
            );
        } else if is_outermost
            && !is_input
            && variable
                .ty
                .innermost()
                .numeric()
                .is_some_and(|numeric| numeric.shape.is_matrix())
        {
            out.push(at("a fragment output cannot be a matrix".into()).help("output its columns"));
        } else if is_outermost && variable.ty.innermost().as_struct().is_some() {
            out.push(at(format!(
                "a {stage_name} {noun} cannot be a struct or a block"
            )));
        }
    }
}
