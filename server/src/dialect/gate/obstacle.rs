//! Why a gate is closed.

use super::Gate;
use crate::dialect::{Api, Dialect, GlslVersion, Profile, Stage, Stated, Target, Version};

/// DXC raises an older profile to this one.
const OLDEST_MODEL_OF_DXC: Version = Version(6, 0);

/// The easiest to overcome comes first: of several rows, the one with the least obstacle is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    VersionOrExtension,
    ShaderModel(Version),
    HlslVersion(u16),
    SixteenBit,
    Removed(u16),
    Legacy,
    NeedsVulkan,
    NotInVulkan,
    Stage,
}

impl Gate {
    pub fn obstacle_in(&self, dialect: &Dialect, stage: Option<Stage>) -> Option<Obstacle> {
        if let Some(stage) = stage
            && !self.stages(dialect.stated().shader_model).contains(stage)
        {
            return Some(Obstacle::Stage);
        }
        self.obstacle(dialect)
    }

    /// What keeps it from this dialect, whatever the stage.
    pub fn obstacle(&self, dialect: &Dialect) -> Option<Obstacle> {
        if let Some(obstacle) = self.obstacle_of_api(dialect.stated()) {
            return Some(obstacle);
        }
        match dialect.version() {
            Some(version) => self.obstacle_of_version(version, dialect),
            None => self.obstacle_of_flags(&dialect.target),
        }
    }

    fn obstacle_of_api(&self, stated: &Stated) -> Option<Obstacle> {
        let is_vulkan = stated.api? == Api::Vulkan;
        if self.vulkan_only && !is_vulkan {
            return Some(Obstacle::NeedsVulkan);
        }
        if self.opengl_only && is_vulkan && !stated.relaxed_vulkan {
            return Some(Obstacle::NotInVulkan);
        }
        None
    }

    fn obstacle_of_version(&self, version: GlslVersion, dialect: &Dialect) -> Option<Obstacle> {
        let since = self.since(version.is_es());
        let is_core = since.is_some_and(|since| version.number >= since);
        if self.names_versions() && !is_core && self.enabled_extension(dialect).is_none() {
            return Some(Obstacle::VersionOrExtension);
        }
        let until = match version.profile {
            Profile::Core => self.desktop_until?,
            Profile::Es => self.es_until?,
            Profile::Compatibility => return None,
        };
        (version.number >= until).then_some(Obstacle::Removed(until))
    }

    fn obstacle_of_flags(&self, target: &Target) -> Option<Obstacle> {
        if self.legacy && target.is_shader_model_6() {
            return Some(Obstacle::Legacy);
        }
        if let Some(needed) = self.hlsl_version
            && let Some(stated) = target.stated.hlsl_version
            && stated < needed
        {
            return Some(Obstacle::HlslVersion(needed));
        }
        if self.sixteen_bit && target.is_shader_model_6() && !target.stated.sixteen_bit {
            return Some(Obstacle::SixteenBit);
        }
        let needed = self.shader_model?;
        let stated = target.stated.shader_model?.max(OLDEST_MODEL_OF_DXC);
        (stated < needed).then_some(Obstacle::ShaderModel(needed))
    }
}
