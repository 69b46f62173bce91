//! What the user has said about the rules.

use super::{Diagnostic, Level, Rule};
use crate::dialect::Version;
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
}

/// What a Vulkan Profiles file guarantees.
#[derive(Clone, Debug)]
pub struct DeviceProfile {
    pub vulkan: Version,
    /// Its extensions, its features that are true, and its subgroup operations.
    pub names: Vec<String>,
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
