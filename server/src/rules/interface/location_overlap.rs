use std::ops::Range;

use crate::dialect::{Api, Feature, Stage};
use crate::reflect::{is_arrayed, locations};
use crate::rules::support::neighbours::{Neighbours, overlap};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{Type, Variable};
use crate::tables::modes::Modes;
use crate::tables::numeric::Numeric;
use crate::tables::words::Qualifiers;

mod numbers;
mod signature;

pub static RULE: Rule = Rule {
    name: "location-overlap",
    level: Level::Error,
    explanation: "Two inputs or outputs take the same location. A matrix takes one for each \
                  column, and an array one for each element. Uniforms and ray payloads need \
                  locations of their own too, and specialization constants ids of their own.",
    examples: &[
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
}",
    ],
    hooks: &[
        Hook::Shader(check),
        Hook::Shader(numbers::check),
        Hook::EntryPoint(signature::check),
    ],
};

const COMPONENTS_IN_LOCATION: i64 = 4;

struct Claim<'a> {
    variable: &'a Variable,
    index: i64,
    locations: Range<i64>,
    components: Range<i64>,
}

impl<'a> Claim<'a> {
    /// A `dvec3` fills its first location, and only half of its second.
    fn split_if_wide(self) -> Vec<Claim<'a>> {
        let Claim {
            variable,
            index,
            ref locations,
            ref components,
        } = self;
        let overflow = components.end - COMPONENTS_IN_LOCATION;
        if components.start != 0 || overflow <= 0 {
            return vec![self];
        }
        let rest_of_first = Claim {
            variable,
            index,
            locations: locations.start..locations.start.saturating_add(1),
            components: overflow..COMPONENTS_IN_LOCATION,
        };
        vec![
            Claim {
                components: 0..overflow,
                ..self
            },
            rest_of_first,
        ]
    }

    fn is_unlike(&self, other: &Claim<'_>) -> bool {
        let kind = |claim: &Claim<'_>| {
            let interpolation = claim.variable.qualifiers
                & (Qualifiers::FLAT | Qualifiers::SAMPLE | Qualifiers::PATCH);
            Some((
                claim.variable.ty.innermost().scalar()?.is_float(),
                interpolation,
            ))
        };
        let differs =
            matches!((kind(self), kind(other)), (Some(own), Some(theirs)) if own != theirs);
        differs && self.index == other.index && overlap(&self.locations, &other.locations)
    }

    fn collides_with(&self, other: &Claim<'_>) -> bool {
        self.index == other.index
            && overlap(&self.locations, &other.locations)
            && overlap(&self.components, &other.components)
    }
}

/// The inputs of a shader, or its outputs.
struct Side<'a, 'unit> {
    shader: &'a Shader<'unit>,
    mode: Modes,
    noun: &'static str,
}

fn check(shader: &Shader<'_>, report: &mut Report) {
    if !shader.allows(Feature::LayoutQualifiers) {
        return;
    }
    for (mode, noun) in [(Modes::INPUT, "input"), (Modes::OUTPUT, "output")] {
        Side { shader, mode, noun }.check(report);
    }
}

impl<'a> Side<'_, 'a> {
    fn check(&self, report: &mut Report) {
        let mut claims: Neighbours<(), Claim<'_>> = Neighbours::new();
        let mut free = 0;
        for new in self.claims() {
            if let Some(old) = claims
                .below((), new.locations.end)
                .find(|old| old.collides_with(&new))
            {
                self.report_overlap(old, &new, free, report);
            } else if let Some(old) = claims
                .below((), new.locations.end)
                .find(|old| old.is_unlike(&new))
            {
                report
                    .at(
                        new.variable.span,
                        format!(
                            "`{}` shares a location with `{}`, and so needs the same scalar type \
                             and interpolation",
                            new.variable.name, old.variable.name
                        ),
                    )
                    .related(old.variable.span, "first taken here")
                    .error_if(!self.may_be_vertex_input());
            }
            free = free.max(new.locations.end);
            claims.insert((), new.locations.start, new);
        }
    }

    fn report_overlap(&self, old: &Claim<'_>, new: &Claim<'_>, free: i64, report: &mut Report) {
        let dialect = self.shader.dialect;
        // Desktop OpenGL lets vertex inputs alias, as long as no path reads both.
        let may_alias = self.may_be_vertex_input()
            && !dialect.is_es()
            && dialect.target.assumed_api() != Api::Vulkan;
        let location = old.locations.start.max(new.locations.start);
        let message = format!(
            "the {} `{}` overlaps `{}` at location {location}",
            self.noun, new.variable.name, old.variable.name
        );
        report
            .at(new.variable.span, message)
            .help(format!("location {free} comes after those so far"))
            .related(old.variable.span, "first taken here")
            .error_if(!may_alias);
    }

    fn may_be_vertex_input(&self) -> bool {
        self.mode == Modes::INPUT
            && self
                .shader
                .stated()
                .stage
                .is_none_or(|stage| stage == Stage::Vertex)
    }

    /// Of each variable, or of its fields if they have locations of their own.
    fn claims(&self) -> Vec<Claim<'a>> {
        let model = self.shader.model;
        let mut claims = Vec::new();
        for whole in self.shader.sure_globals() {
            // One that is marked as both is a mistake of its own.
            let is_both = whole.is(Qualifiers::IN) && whole.is(Qualifiers::OUT);
            if whole.mode != self.mode || is_both {
                continue;
            }
            let fields = whole
                .ty
                .innermost()
                .as_struct()
                .map_or(&[][..], |id| &model[id].fields);
            let mut placed: Vec<&Variable> = fields.iter().map(|&field| &model[field]).collect();
            placed.retain(|field| field.details().has("location"));
            if placed.is_empty() {
                placed.push(whole);
            }
            claims.extend(
                placed
                    .into_iter()
                    .filter_map(|variable| self.claim(variable, whole))
                    .flat_map(Claim::split_if_wide),
            );
        }
        claims
    }

    fn claim(&self, variable: &'a Variable, whole: &Variable) -> Option<Claim<'a>> {
        let details = variable.details();
        let first = details.int("location")?;
        let may_be_arrayed = self
            .shader
            .stated()
            .stage
            .is_none_or(|stage| variable.block.is_none() && is_arrayed(whole, stage));
        let ty = match variable.ty {
            Type::Array(array) if may_be_arrayed => array.element,
            ty => ty,
        };
        let count = locations(self.shader.model, ty, self.may_be_vertex_input()).unwrap_or(1);
        let component = details.int("component").unwrap_or(0);
        Some(Claim {
            variable,
            index: details.int("index").unwrap_or(0),
            locations: first..first.saturating_add(count),
            components: component..component.saturating_add(components(ty)),
        })
    }
}

/// How many components of each of its locations a value takes.
fn components(ty: Type) -> i64 {
    match ty.innermost().numeric() {
        Some(Numeric { scalar, shape }) if !shape.is_matrix() => {
            let each = if scalar.bits() == 64 { 2 } else { 1 };
            each * i64::from(shape.components())
        }
        _ => COMPONENTS_IN_LOCATION,
    }
}
