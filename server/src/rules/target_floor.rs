use super::{Context, Diagnostic, listed, unavailable};
use crate::dialect::Version;
use crate::reflect::capabilities;
use crate::tables::spirv::{self, Kind, SpirvName};

rule!(
    "target-floor",
    Error,
    "The shader needs more than the floor that the project states: a higher shader model, a newer Vulkan, \
     or a capability that is denied or that the Vulkan profile lacks."
);

/// The least capable GPU that the project supports.
#[derive(Clone, Debug, Default)]
pub struct Floor {
    pub shader_model: Option<Version>,
    pub vulkan: Option<Version>,
    /// Capabilities that the floor has besides. If nothing else describes it, they are all that it has.
    pub allow: Vec<&'static str>,
    pub deny: Vec<&'static str>,
    pub profile: Option<DeviceProfile>,
}

/// What a Vulkan Profiles file guarantees.
#[derive(Clone, Debug)]
pub struct DeviceProfile {
    pub vulkan: Version,
    /// Its extensions, its features that are true, and its subgroup operations.
    pub names: Vec<String>,
}

fn vulkan_version(way: &str) -> Option<Version> {
    Version::parse(way.strip_prefix("Vulkan ")?)
}

impl Floor {
    fn has(&self, capability: &SpirvName) -> bool {
        let is_in = |list: &[&str]| {
            list.contains(&capability.name)
                || capability.aliases.iter().any(|alias| list.contains(&alias))
        };
        let is_core_in = |floor: Version, name: &SpirvName| {
            name.vulkan()
                .filter_map(vulkan_version)
                .any(|since| since <= floor)
        };
        if is_in(&self.deny) {
            return false;
        }
        if is_in(&spirv::with_implied(self.allow.iter().copied())) {
            return true;
        }
        match (&self.profile, self.vulkan) {
            (Some(profile), _) => {
                is_core_in(profile.vulkan, capability)
                    || capability.vulkan().any(|way| {
                        profile
                            .names
                            .iter()
                            .any(|name| way.rsplit(' ').next() == Some(name))
                    })
            }
            // A version alone says nothing of optional features, so only what it lacks altogether is refused.
            (None, Some(floor)) => {
                let spirv_version = floor.spirv_of_vulkan();
                let mut extensions = capability
                    .extensions
                    .iter()
                    .filter_map(|name| spirv::find(Kind::Extension, name));
                capability
                    .version
                    .is_some_and(|since| since <= spirv_version)
                    || extensions.any(|extension| is_core_in(floor, &extension))
            }
            (None, None) => self.allow.is_empty() || is_core_in(Version(1, 0), capability),
        }
    }
}

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let floor = &context.settings.floor;
    let limits_capabilities = floor.vulkan.is_some()
        || floor.profile.is_some()
        || !floor.allow.is_empty()
        || !floor.deny.is_empty();
    if !limits_capabilities && floor.shader_model.is_none() {
        return;
    }
    for reach in context.reaches() {
        for need in capabilities(context.unit, reach) {
            let Some(capability) = spirv::find(Kind::Capability, need.name)
                .filter(|capability| !floor.has(capability))
            else {
                continue;
            };
            let ways = Some(listed(capability.vulkan(), "or"))
                .filter(|ways| !ways.is_empty())
                .map_or(String::new(), |ways| format!(" ({ways})"));
            out.push(RULE.at(
                need.span,
                format!(
                    "{} needs capability {}{ways}, which this target lacks",
                    need.cause, need.name
                ),
            ));
        }
    }
    if let Some(model) = floor.shader_model.filter(|_| !context.is_glsl()) {
        out.extend(unavailable::beyond_model(context, &RULE, model, |_| true));
    }
}
