//! What the user has said about the rules.

use rustc_hash::FxHashMap;

use super::{Diagnostic, Level, Rule};
use crate::dialect::{Api, Dialect, Feature, Version};
use crate::tables::device_limits::DeviceLimit;
use crate::tables::modes::Modes;

#[derive(Clone, Debug)]
pub struct RuleSettings {
    /// The last for a rule counts.
    pub levels: Vec<(&'static Rule, Level)>,
    /// The modes whose unused variables are reported.
    pub unused: Modes,
    pub floor: Floor,
}

/// The least capable GPU that the project supports.
#[derive(Clone, Debug, Default)]
pub struct Floor {
    pub shader_model: Option<Version>,
    pub vulkan: Option<Version>,
    /// Capabilities that the floor has besides. If nothing else describes it, they are all that it has.
    pub allow: Vec<&'static str>,
    pub deny: Vec<&'static str>,
    pub profile: Option<DeviceProfile>,
    /// Those that the user states, by Vulkan's names.
    pub limits: Limits,
}

pub type Limits = FxHashMap<&'static str, Vec<u64>>;

/// What a Vulkan Profiles file guarantees.
#[derive(Clone, Debug)]
pub struct DeviceProfile {
    pub vulkan: Version,
    /// Its extensions, its features that are true, and its subgroup operations.
    pub names: Vec<String>,
    pub limits: Limits,
}

impl Floor {
    pub fn vulkan_version(&self) -> Option<Version> {
        self.profile
            .as_ref()
            .map(|profile| profile.vulkan)
            .or(self.vulkan)
    }

    /// What the weakest device allows a shader of this dialect, along one of the limit's axes.
    pub fn allowed(&self, limit: &DeviceLimit, axis: usize, dialect: &Dialect) -> Option<u64> {
        let along = |values: &[u64]| values.get(axis).or(values.last()).copied();
        if let Some(stated) = self.limits.get(limit.name) {
            return along(stated);
        }

        let api = dialect.stated().api;
        let by_version = self
            .vulkan_version()
            .and_then(|version| along(limit.in_vulkan(version)));
        let by_profile = self
            .profile
            .as_ref()
            .and_then(|profile| along(profile.limits.get(limit.name)?));
        let of_vulkan = by_version
            .max(by_profile)
            .filter(|_| matches!(api, None | Some(Api::Vulkan)));
        let has_model = self.shader_model.is_some()
            && dialect.allows(Feature::ShaderModels)
            && api != Some(Api::Vulkan);
        let of_direct3d = along(&limit.direct3d).filter(|_| has_model);
        of_vulkan.into_iter().chain(of_direct3d).min()
    }
}

impl Default for RuleSettings {
    fn default() -> RuleSettings {
        RuleSettings {
            levels: Vec::new(),
            unused: Modes::LOCAL | Modes::PRIVATE,
            floor: Floor::default(),
        }
    }
}

impl RuleSettings {
    fn stated_level(&self, rule: &Rule) -> Option<Level> {
        let (_, level) = self.levels.iter().rfind(|(stated, _)| *stated == rule)?;
        Some(*level)
    }

    pub fn is_on(&self, rule: &Rule) -> bool {
        self.stated_level(rule).unwrap_or(rule.level) != Level::Off
    }

    /// Regrades a diagnostic as the user asked. Returns false if its rule is off.
    pub fn grade(&self, diagnostic: &mut Diagnostic) -> bool {
        diagnostic.level = self
            .stated_level(diagnostic.rule)
            .unwrap_or(diagnostic.level);
        diagnostic.level != Level::Off
    }
}
