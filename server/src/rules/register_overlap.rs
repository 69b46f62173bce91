use super::neighbours::{Neighbours, overlap};
use super::{Context, Diagnostic, Fix};
use crate::dialect::Api;
use crate::reflect::{Liveness, Reach, Resource, resources};
use crate::sema::{Length, Variable, VariableId};
use crate::tables::objects::RegisterClass;
use crate::unit::Unit;
use std::ops::Range;

rule!(
    "register-overlap",
    Warning,
    "One entry point uses two resources that share a register or a binding. It is an error where the \
     compiler would refuse. Engines alias bindings on purpose, so resources that no entry point uses \
     together are left alone.",
    "// dxc: -T ps_6_6 -E main
Texture2D day : register(t0);
Texture2D night : register(t0);
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return day[uint2(uv)] + night[uint2(uv)];
}",
    "// dxc: -T ps_6_6 -E main
Texture2D day : register(t0);
Texture2D night : register(t1);
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return day[uint2(uv)] + night[uint2(uv)];
}"
);

fn extent(first: u32, count: Length) -> Range<u32> {
    match count {
        Length::Known(count) => first..first.saturating_add(count),
        Length::Unsized => first..u32::MAX,
        Length::Unknown => first..first.saturating_add(1),
    }
}

/// The first slot from `from` on that has room for the variable, or for one resource.
pub fn first_free_slot(
    unit: &Unit,
    class: RegisterClass,
    space: u32,
    from: u32,
    variable: Option<VariableId>,
) -> u32 {
    let others = resources(unit).into_iter().filter(|other| {
        Some(other.variable) != variable && (other.class, other.space) == (Some(class), space)
    });
    let mut taken: Vec<Range<u32>> = others
        .filter_map(|other| Some(extent(other.slot?, other.count)))
        .collect();
    taken.sort_by_key(|range| range.start);
    let count = variable.map_or(Length::Known(1), |id| unit.model()[id].ty.element_count());
    taken.iter().fold(from, |slot, range| {
        if overlap(&extent(slot, count), range) {
            range.end
        } else {
            slot
        }
    })
}

pub(super) fn free_slot(
    context: &Context<'_>,
    class: RegisterClass,
    space: u32,
    from: u32,
    variable: Option<VariableId>,
) -> u32 {
    context
        .can_afford_search()
        .then(|| first_free_slot(context.unit, class, space, from, variable))
        .filter(|&slot| slot != u32::MAX)
        .unwrap_or(from)
}

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let all = resources(context.unit);
    let uses_registers = context.unit.target().assumed_api() == Api::Direct3D;
    for reach in context.reaches() {
        let used: Vec<&Resource> = all
            .iter()
            .filter(|resource| {
                reach.globals.contains_key(&resource.variable)
                    && !context.model[resource.variable].doubtful
            })
            .collect();
        let mut bound = Neighbours::new();
        for later in used {
            let (group, first) = if uses_registers {
                (
                    (later.class.map(RegisterClass::letter), later.space),
                    later.slot,
                )
            } else {
                ((None, later.set), later.binding)
            };
            let Some(first) = first else { continue };
            let collide = |&earlier: &&Resource| {
                if uses_registers {
                    registers(context, reach, earlier, later)
                } else {
                    bindings(context, earlier, later)
                }
            };
            out.extend(
                bound
                    .below(group, extent(first, later.count).end.into())
                    .find_map(collide),
            );
            bound.insert(group, first.into(), later);
        }
    }
}

fn registers(
    context: &Context<'_>,
    reach: &Reach<'_>,
    earlier: &Resource,
    later: &Resource,
) -> Option<Diagnostic> {
    let (class, slot) = (later.class?, later.slot?);
    if (earlier.class, earlier.space) != (later.class, later.space)
        || !overlap(
            &extent(earlier.slot?, earlier.count),
            &extent(slot, later.count),
        )
    {
        return None;
    }
    let (first, second, target) = (
        &context.model[earlier.variable],
        &context.model[later.variable],
        context.unit.target(),
    );
    let is_sure = [earlier, later]
        .iter()
        .all(|resource| reach.globals[&resource.variable].1 == Liveness::Sure);
    let span = second.details().registers.first()?.span;
    let free = format!(
        "{}{}",
        class.letter(),
        free_slot(context, class, later.space, slot, Some(later.variable))
    );
    let written = format!("{}{slot}", class.letter());
    let fix = (context.unit.text(span) == written && free != written)
        .then(|| Fix::new(format!("Move to `{free}`"), span, free.as_str()));
    let entry = context.model[reach.entry.function].name;
    let diagnostic = RULE.at(
        span,
        format!(
            "`{}` overlaps `{}` at `{}`, and `{entry}` uses both",
            second.name,
            first.name,
            later.register()?
        ),
    );
    Some(
        diagnostic
            .related(first.span, "first bound here")
            .fix(fix)
            .error_if(
                is_sure && target.stated.api == Some(Api::Direct3D) && !target.stated.library,
            ),
    )
}

fn bindings(context: &Context<'_>, earlier: &Resource, later: &Resource) -> Option<Diagnostic> {
    let (first, second): (&Variable, &Variable) = (
        &context.model[earlier.variable],
        &context.model[later.variable],
    );
    let is_vulkan = context.unit.target().assumed_api() == Api::Vulkan;
    // A Vulkan array is one binding. In OpenGL it takes a unit for each element.
    let range = |resource: &Resource| {
        Some(extent(
            resource.binding?,
            if is_vulkan {
                Length::Known(1)
            } else {
                resource.count
            },
        ))
    };
    let is_pair = |one: &Resource, other: &Resource| {
        one.descriptor.ends_with("SAMPLED_IMAGE") && other.descriptor.ends_with("_SAMPLER")
    };
    // Another view of the same descriptor is how engines alias. OpenGL numbers each kind of resource apart.
    let is_suspect = match earlier.descriptor == later.descriptor {
        true => {
            first.ty == second.ty
                && first.qualifiers == second.qualifiers
                && later.count == Length::Known(1)
        }
        false => {
            is_vulkan
                && !is_pair(earlier, later)
                && !is_pair(later, earlier)
                && later.count == Length::Known(1)
        }
    };
    let is_stated = |variable: &Variable| {
        context.is_glsl()
            || variable.details().has("vk::binding")
            || context.unit.target().stated.api == Some(Api::Vulkan)
    };
    let binding = later.binding.filter(|_| {
        is_suspect && earlier.set == later.set && is_stated(first) && is_stated(second)
    })?;
    let set = if is_vulkan {
        format!(" of set {}", later.set)
    } else {
        String::new()
    };
    let message = format!(
        "`{}` shares binding {binding}{set} with `{}`, and the shader uses both",
        second.name, first.name
    );
    overlap(&range(earlier)?, &range(later)?).then(|| {
        RULE.at(second.span, message)
            .related(first.span, "first bound here")
    })
}
