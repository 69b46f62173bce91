use rustc_hash::FxHashSet;

use crate::dialect::{Feature, Version};
use crate::reflect::{Reach, every_need, shader_model_needs};
use crate::rules::settings::{DeviceProfile, Floor};
use crate::rules::support::call_paths::beyond_model;
use crate::rules::{Hook, Level, Report, Rule, Shader, listed};
use crate::source::FileId;
use crate::tables::device_limits::mandatory_in;
use crate::tables::spirv::{self, Kind, SpirvName};

mod limits;

pub static RULE: Rule = Rule {
    name: "target-floor",
    level: Level::Error,
    explanation: "The shader needs more than the floor that the project states: a higher shader \
        model, a newer Vulkan, a capability that is denied or that the Vulkan profile lacks, or more \
        memory, threads, descriptors or varyings than the weakest device allows.",
    examples: &[],
    hooks: &[
        Hook::EntryPoint(check_capabilities),
        Hook::EntryPoint(check_shader_model),
        Hook::EntryPoint(limits::check),
    ],
};

fn check_capabilities(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let floor = &shader.settings.floor;
    if floor.vulkan.is_none()
        && floor.profile.is_none()
        && floor.allow.is_empty()
        && floor.deny.is_empty()
    {
        return;
    }
    let mut marked: FxHashSet<(&str, FileId, u32)> = FxHashSet::default();
    for need in every_need(shader.unit, reach) {
        let Some(capability) = spirv::find(Kind::Capability, need.name) else {
            continue;
        };
        if has_capability(floor, &capability)
            || !marked.insert((need.name, need.span.file, shader.unit.line(need.span)))
        {
            continue;
        }
        let ways = match listed(capability.vulkan(), "or") {
            ways if ways.is_empty() => ways,
            ways => format!(" ({ways})"),
        };
        report.at(
            need.span,
            format!(
                "{} needs capability {}{ways}, which this target lacks",
                need.cause, need.name
            ),
        );
    }
}

fn check_shader_model(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(model) = shader.settings.floor.shader_model else {
        return;
    };
    if !shader.allows(Feature::ShaderModels) {
        return;
    }
    for need in shader_model_needs(shader.unit, reach) {
        if need.version > model {
            beyond_model(shader, reach, &need, model, report);
        }
    }
}

fn has_capability(floor: &Floor, capability: &SpirvName) -> bool {
    let is_in = |list: &[&str]| {
        list.contains(&capability.name)
            || capability.aliases.iter().any(|alias| list.contains(&alias))
    };
    if is_in(&floor.deny) {
        return false;
    }
    if is_in(&spirv::with_implied(floor.allow.iter().copied())) {
        return true;
    }
    match (&floor.profile, floor.vulkan) {
        (Some(profile), _) => is_in_profile(profile, capability),
        (None, Some(vulkan)) => may_be_in_version(vulkan, capability),
        (None, None) => floor.allow.is_empty() || is_core_in(Version(1, 0), capability),
    }
}

fn is_core_in(vulkan: Version, name: &SpirvName) -> bool {
    let mut versions = name
        .vulkan()
        .filter_map(|way| Version::parse(way.strip_prefix("Vulkan ")?));
    versions.any(|since| since <= vulkan)
}

fn is_in_profile(profile: &DeviceProfile, capability: &SpirvName) -> bool {
    let mut names = capability.vulkan().filter_map(|way| way.rsplit(' ').next());
    let is_known = |name: &str| {
        profile.names.iter().any(|known| known == name)
            || mandatory_in(profile.vulkan).any(|known| known == name)
    };
    is_core_in(profile.vulkan, capability) || names.any(is_known)
}

/// A version alone says nothing of optional features, so only what it lacks altogether is refused.
fn may_be_in_version(vulkan: Version, capability: &SpirvName) -> bool {
    let mut extensions = capability
        .extensions
        .iter()
        .filter_map(|name| spirv::find(Kind::Extension, name));
    capability
        .version
        .is_some_and(|since| since <= vulkan.spirv_of_vulkan())
        || extensions.any(|extension| is_core_in(vulkan, &extension))
}
