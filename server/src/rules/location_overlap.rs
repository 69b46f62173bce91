use super::neighbours::{Neighbours, overlap};
use super::{Context, Diagnostic};
use crate::dialect::{Api, Stage};
use crate::reflect::is_arrayed;
use crate::sema::{Length, Model, StructKind, Type, Variable};
use crate::tables::modes::Modes;
use crate::tables::numeric::Shape;
use std::ops::Range;

rule!(
    "location-overlap",
    Error,
    "Two GLSL inputs or outputs take the same location. A matrix takes one for each column, and an array \
     one for each element.",
    "// glslang: -V -S frag
#version 450
layout(location = 0) in mat2 warp;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(warp * uv, 0, 1);
}",
    "// glslang: -V -S frag
#version 450
layout(location = 0) in mat2 warp;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(warp * uv, 0, 1);
}"
);

struct Claim<'a> {
    variable: &'a Variable,
    mode: Modes,
    index: i64,
    locations: Range<i64>,
    components: Range<i64>,
}

/// The locations that a value takes. `None` if a size is unknown.
fn locations(model: &Model, ty: Type, is_vertex_input: bool) -> Option<i64> {
    match ty {
        Type::Array(array) => match array.length {
            Length::Known(count) => {
                locations(model, array.element, is_vertex_input)?.checked_mul(count.into())
            }
            _ => None,
        },
        Type::Struct(id, _)
            if model[id].kind != StructKind::Reference && model[id].components? < 1_000 =>
        {
            model[id]
                .fields
                .iter()
                .map(|&field| locations(model, model[field].ty, is_vertex_input))
                .try_fold(0i64, |sum, more| sum.checked_add(more?))
        }
        _ => {
            let numeric = ty.numeric()?;
            let (count, size) = if let Shape::Matrix { rows, columns } = numeric.shape {
                (columns, rows.into())
            } else {
                (1, numeric.shape.components())
            };
            Some(
                i64::from(count)
                    * if numeric.scalar.bits() == 64 && size > 2 && !is_vertex_input {
                        2
                    } else {
                        1
                    },
            )
        }
    }
}

fn claim<'a>(
    model: &Model,
    variable: &'a Variable,
    whole: &Variable,
    stage: Option<Stage>,
) -> Option<Claim<'a>> {
    let (details, mode) = (variable.details(), whole.mode);
    let first = details.int("location")?;
    let ty = match (variable.ty, stage) {
        (Type::Array(array), Some(stage))
            if variable.block.is_none() && is_arrayed(whole, stage) =>
        {
            array.element
        }
        (Type::Array(array), None) => array.element,
        (ty, _) => ty,
    };
    let count = locations(
        model,
        ty,
        mode == Modes::INPUT && stage.is_none_or(|stage| stage == Stage::Vertex),
    )
    .unwrap_or(1);
    let width = ty
        .innermost()
        .numeric()
        .filter(|numeric| !numeric.shape.is_matrix())
        .map_or(4, |numeric| {
            i64::from(numeric.shape.components()) * if numeric.scalar.bits() == 64 { 2 } else { 1 }
        });
    let component = details.int("component").unwrap_or(0);
    Some(Claim {
        variable,
        mode,
        index: details.int("index").unwrap_or(0),
        locations: first..first.saturating_add(count),
        components: component..component.saturating_add(width),
    })
}

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let (model, dialect) = (context.model, context.unit.dialect());
    let (stage, mut claims) = (
        dialect.target.stated.stage,
        Neighbours::<_, Claim<'_>>::new(),
    );
    // The first location after all outputs, and after all inputs.
    let mut ends = [0, 0];
    let is_interface = |variable: &&Variable| {
        variable.mode.intersects(Modes::INPUT | Modes::OUTPUT)
            && !variable.doubtful
            && context.is_glsl()
    };
    for whole in model
        .global_variables()
        .map(|(_, variable)| variable)
        .filter(is_interface)
    {
        let fields = whole
            .ty
            .innermost()
            .as_struct()
            .map_or(&[][..], |id| &model[id].fields)
            .iter()
            .map(|&field| &model[field]);
        let placed: Vec<&Variable> = fields
            .filter(|field| field.details().has("location"))
            .collect();
        for new in (if placed.is_empty() {
            vec![whole]
        } else {
            placed
        })
        .into_iter()
        .filter_map(|variable| claim(model, variable, whole, stage))
        {
            let collides = |old: &&Claim<'_>| {
                (old.mode, old.index) == (new.mode, new.index)
                    && overlap(&old.locations, &new.locations)
                    && overlap(&old.components, &new.components)
            };
            let is_input = new.mode == Modes::INPUT;
            let free = ends[usize::from(is_input)];
            if let Some(old) = claims.below(is_input, new.locations.end).find(collides) {
                // Desktop OpenGL lets vertex inputs alias, as long as no path reads both.
                let may_alias = new.mode == Modes::INPUT
                    && stage.is_none_or(|stage| stage == Stage::Vertex)
                    && !dialect.is_es()
                    && dialect.target.assumed_api() != Api::Vulkan;
                let location = old.locations.start.max(new.locations.start);

                let noun = if new.mode == Modes::INPUT {
                    "input"
                } else {
                    "output"
                };
                let message = format!(
                    "the {noun} `{}` overlaps `{}` at location {location}",
                    new.variable.name, old.variable.name
                );
                out.push(
                    RULE.at(new.variable.span, message)
                        .help(format!("location {free} comes after those so far"))
                        .related(old.variable.span, "first taken here")
                        .error_if(!may_alias),
                );
            }
            ends[usize::from(is_input)] = free.max(new.locations.end);
            claims.insert(is_input, new.locations.start, new);
        }
    }
}
