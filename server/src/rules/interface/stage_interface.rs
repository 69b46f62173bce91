use crate::dialect::{Api, Stage};
use crate::reflect::is_arrayed;
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{Attribute, ExprKind, Length, Type, Variable};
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
    hooks: &[
        Hook::Shader(check),
        Hook::Shader(check_lengths),
        Hook::Shader(check_indices),
        Hook::Shader(check_targets),
    ],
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
    let is_passed_through = shader.dialect.passes_inputs_through();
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

/// The primitives that a geometry shader takes, each with its number of vertices.
const PRIMITIVES: &[(&str, i64)] = &[
    ("points", 1),
    ("lines", 2),
    ("lines_adjacency", 4),
    ("triangles", 3),
    ("triangles_adjacency", 6),
];

/// The side whose arrays a layout sizes, that layout, and the size.
fn vertices_by_layout<'a>(
    shader: &Shader<'a>,
    stage: Stage,
) -> Option<(Modes, &'a Attribute, i64)> {
    if stage == Stage::TessControl {
        let vertices = shader.model.stage_layout("vertices")?;
        return Some((
            Modes::OUTPUT,
            vertices,
            vertices.int(0).filter(|&count| count > 0)?,
        ));
    }
    let of_input = shader
        .model
        .stage_layouts
        .iter()
        .filter(|layout| layout.qualifiers.contains(Qualifiers::IN));
    of_input
        .flat_map(|layout| &layout.details.attributes)
        .find_map(|attribute| {
            let &(_, count) = PRIMITIVES
                .iter()
                .find(|(name, _)| attribute.name == *name)?;
            (stage == Stage::Geometry).then_some((Modes::INPUT, attribute, count))
        })
}

fn check_lengths(shader: &Shader<'_>, report: &mut Report) {
    let Some(stage) = shader.dialect.stage_of_text() else {
        return;
    };
    let Some((mode, layout, count)) = vertices_by_layout(shader, stage) else {
        return;
    };
    for variable in shader
        .sure_globals()
        .filter(|variable| variable.mode == mode && is_arrayed(variable, stage))
    {
        if let Type::Array(array) = variable.ty
            && let Some(length) = array
                .length
                .known()
                .filter(|&length| i64::from(length) != count)
        {
            report
                .at(
                    variable.span,
                    format!(
                        "`{}` has {length} elements, and needs one for each of {count} vertices",
                        variable.name
                    ),
                )
                .help(format!("leave the size out: `{}[]`", variable.name))
                .related(layout.span, "this sets the number of vertices");
        }
    }
}

fn check_indices(shader: &Shader<'_>, report: &mut Report) {
    let Some(stage) = shader.dialect.stage_of_text() else {
        return;
    };
    let Some((mode, layout, count)) = vertices_by_layout(shader, stage) else {
        return;
    };
    for body in shader.unit.bodies() {
        for (_, expr) in body.exprs() {
            if let ExprKind::Index { base, index } = expr.kind
                && let Some(position) = body[index]
                    .value
                    .int()
                    .filter(|&position| position >= count)
                && let ExprKind::Variable(id) = body[base].kind
                && let variable = &shader.model[id]
                && has_element_for_each_vertex(variable, stage, mode)
            {
                report
                    .at(
                        body.site(index),
                        format!(
                            "`{}` has no element {position}, since there are {count} vertices",
                            variable.name
                        ),
                    )
                    .related(layout.span, "this sets the number of vertices");
            }
        }
    }
}

/// And takes its size from the layout. Of the builtins, those are the arrays of blocks.
fn has_element_for_each_vertex(variable: &Variable, stage: Stage, side: Modes) -> bool {
    let is_of_side = match variable.builtin {
        Some(_) => {
            variable.ty.innermost().as_struct().is_some()
                && (variable.mode == Modes::OUTPUT) == (side == Modes::OUTPUT)
        }
        None => variable.mode == side && is_arrayed(variable, stage),
    };
    is_of_side && matches!(variable.ty, Type::Array(array) if array.length == Length::Unsized)
}

/// In GLSL ES only a lone output of a fragment shader can do without a location. glslang says so only when it links.
fn check_targets(shader: &Shader<'_>, report: &mut Report) {
    let is_mapped = shader.stated().maps_locations || shader.stated().api == Some(Api::Vulkan);
    if !shader.dialect.is_es()
        || shader.dialect.stage_of_text() != Some(Stage::Fragment)
        || is_mapped
    {
        return;
    }
    let outputs: Vec<&Variable> = shader
        .sure_globals()
        .filter(|variable| variable.mode == Modes::OUTPUT)
        .collect();
    if outputs.len() < 2 {
        return;
    }
    for output in outputs
        .iter()
        .filter(|output| output.details().attributes.is_empty())
    {
        report
            .at(
                output.span,
                format!("with several outputs, `{}` needs a location", output.name),
            )
            .help("add `layout(location = N)`")
            .only_warn();
    }
}
