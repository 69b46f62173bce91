use std::ops::Range;

use crate::dialect::{Api, Feature};
use crate::reflect::{Liveness, Reach, Resource, extent, first_free_slot, resources};
use crate::rules::support::neighbours::{Neighbours, overlap};
use crate::rules::{Fix, Hook, Level, Report, Rule, Shader};
use crate::sema::{Length, VariableId};
use crate::tables::descriptors::Descriptor;
use crate::tables::objects::RegisterClass;

pub static RULE: Rule = Rule {
    name: "register-overlap",
    level: Level::Warning,
    explanation: "One entry point uses two resources that share a register or a binding. It is \
        an error where the compiler would refuse. Engines alias bindings on purpose, so \
        resources that no entry point uses together are left alone.",
    examples: &[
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
}",
    ],
    hooks: &[Hook::Shader(check)],
};

fn check(shader: &Shader<'_>, report: &mut Report) {
    let mut all = resources(shader.unit);
    all.retain(|resource| !shader.model[resource.variable].is_doubtful());
    for reach in shader.reaches() {
        let used = all
            .iter()
            .filter(|resource| reach.globals.contains_key(&resource.variable));
        let used: Vec<&Resource> = used.collect();
        if shader.unit.target().assumed_api() == Api::Direct3D {
            check_registers(shader, reach, &used, report);
        } else {
            check_bindings(shader, &used, report);
        }
    }
}

/// The first slot from `from` on that has room for the variable, or `from` if none is found.
pub(super) fn free_slot(
    shader: &Shader<'_>,
    class: RegisterClass,
    space: u32,
    from: u32,
    variable: VariableId,
) -> u32 {
    if !shader.can_afford_search() {
        return from;
    }
    match first_free_slot(shader.unit, class, space, from, Some(variable)) {
        u32::MAX => from,
        slot => slot,
    }
}

fn check_registers(
    shader: &Shader<'_>,
    reach: &Reach<'_>,
    used: &[&Resource],
    report: &mut Report,
) {
    let mut bound: Neighbours<(RegisterClass, u32), (&Resource, Range<u32>)> = Neighbours::new();
    for &later in used {
        let (Some(class), Some(slot)) = (later.class, later.slot) else {
            continue;
        };
        let slots = extent(slot, later.count);
        let group = (class, later.space);
        if let Some(&(earlier, _)) = bound
            .below(group, slots.end.into())
            .find(|(_, taken)| overlap(taken, &slots))
        {
            report_registers(shader, reach, earlier, later, report);
        }
        bound.insert(group, slot.into(), (later, slots));
    }
}

fn report_registers(
    shader: &Shader<'_>,
    reach: &Reach<'_>,
    earlier: &Resource,
    later: &Resource,
    report: &mut Report,
) {
    let first = &shader.model[earlier.variable];
    let second = &shader.model[later.variable];
    let (Some(written), Some(register)) = (second.details().registers.first(), later.register())
    else {
        return;
    };
    let entry = shader.model[reach.entry.function].name;
    let message = format!(
        "`{}` overlaps `{}` at `{register}`, and `{entry}` uses both",
        second.name, first.name
    );
    let are_kept = [earlier, later]
        .iter()
        .all(|resource| reach.globals[&resource.variable] == Liveness::Sure);
    let stated = shader.stated();
    report
        .at(written.span, message)
        .related(first.span, "first bound here")
        .fix(moving_fix(shader, later))
        .error_if(are_kept && stated.api == Some(Api::Direct3D) && !stated.library);
}

fn moving_fix(shader: &Shader<'_>, resource: &Resource) -> Option<Fix> {
    let class = resource.class?;
    let slot = resource.slot?;
    let span = shader.model[resource.variable]
        .details()
        .registers
        .first()?
        .span;
    let free = free_slot(shader, class, resource.space, slot, resource.variable);
    let letter = class.letter();
    if free == slot || shader.text(span) != format!("{letter}{slot}") {
        return None;
    }
    Some(Fix::new(
        format!("Move to `{letter}{free}`"),
        span,
        format!("{letter}{free}"),
    ))
}

fn check_bindings(shader: &Shader<'_>, used: &[&Resource], report: &mut Report) {
    let is_vulkan = shader.unit.target().assumed_api() == Api::Vulkan;
    let mut bound: Neighbours<u32, (&Resource, Range<u32>)> = Neighbours::new();
    for &later in used.iter().filter(|resource| is_stated(shader, resource)) {
        let Some(binding) = later.binding else {
            continue;
        };
        // A Vulkan array is one binding. In OpenGL it takes a unit for each element.
        let bindings = extent(
            binding,
            if is_vulkan {
                Length::Known(1)
            } else {
                later.count
            },
        );
        let rival = bound
            .below(later.set, bindings.end.into())
            .find(|(earlier, taken)| {
                overlap(taken, &bindings) && is_suspect(shader, earlier, later)
            });
        if let Some(&(earlier, _)) = rival {
            let first = &shader.model[earlier.variable];
            let second = &shader.model[later.variable];
            let set = if is_vulkan {
                format!(" of set {}", later.set)
            } else {
                String::new()
            };
            let message = format!(
                "`{}` shares binding {binding}{set} with `{}`, and the shader uses both",
                second.name, first.name
            );
            report
                .at(second.span, message)
                .related(first.span, "first bound here");
        }
        bound.insert(later.set, binding.into(), (later, bindings));
    }
}

/// A register only says where Vulkan binds a resource if the shader is surely compiled for Vulkan.
fn is_stated(shader: &Shader<'_>, resource: &Resource) -> bool {
    shader.allows(Feature::LayoutQualifiers)
        || shader.stated().api == Some(Api::Vulkan)
        || shader.model[resource.variable].details().has("vk::binding")
}

/// Another view of the same descriptor is how engines alias. OpenGL numbers each kind of resource apart.
fn is_suspect(shader: &Shader<'_>, earlier: &Resource, later: &Resource) -> bool {
    if later.count != Length::Known(1) {
        return false;
    }
    if earlier.descriptor == later.descriptor {
        let first = &shader.model[earlier.variable];
        let second = &shader.model[later.variable];
        return first.ty == second.ty && first.qualifiers == second.qualifiers;
    }
    shader.unit.target().assumed_api() == Api::Vulkan
        && !are_combined(earlier, later)
        && !are_combined(later, earlier)
}

fn are_combined(image: &Resource, sampler: &Resource) -> bool {
    image.descriptor == Some(Descriptor::SampledImage)
        && matches!(
            sampler.descriptor,
            Some(Descriptor::Sampler | Descriptor::CombinedImageSampler)
        )
}
