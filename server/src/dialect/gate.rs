//! Where something exists: versions, extensions, API, stages and shader model.

use crate::dialect::{Api, Dialect, Profile, STAGES, Stage, StageSet, Version};
use crate::source::Name;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gate {
    pub desktop: Option<u16>,
    pub es: Option<u16>,
    pub desktop_until: Option<u16>,
    pub es_until: Option<u16>,
    /// Any one of them will do.
    pub extensions: Vec<Name>,
    pub vulkan_only: bool,
    pub opengl_only: bool,
    stages: Option<StageSet>,
    pub derivatives: bool,
    pub shader_model: Option<Version>,
    pub hlsl_version: Option<u16>,
    pub sixteen_bit: bool,
    pub legacy: bool,
    pub never: bool,
    /// Taken from a specification, because the pinned compilers cannot confirm it.
    pub documented: bool,
}

/// Why a gate is closed.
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

/// The first shader model with derivatives outside pixel shaders.
pub const COMPUTE_DERIVATIVES: Version = Version(6, 6);

impl Gate {
    pub fn parse(text: &str) -> Gate {
        let mut gate = Gate::default();
        for word in text.split_whitespace() {
            let number = |prefix: &str| {
                word.strip_prefix(prefix)
                    .and_then(|digits| digits.parse::<u16>().ok())
            };
            match word {
                "-" => {}
                "vulkan" => gate.vulkan_only = true,
                "opengl" => gate.opengl_only = true,
                "derivatives" => gate.derivatives = true,
                "16bit" => gate.sixteen_bit = true,
                "legacy" => gate.legacy = true,
                "never" => gate.never = true,
                "documented" => gate.documented = true,
                _ if word.starts_with("GL_") => gate.extensions.push(Name::new(word)),
                _ if word.starts_with("sm") => gate.shader_model = Version::parse(&word[2..]),
                _ if number("").is_some() => gate.desktop = number(""),
                _ if number("es").is_some() => gate.es = number("es"),
                _ if number("until").is_some() => gate.desktop_until = number("until"),
                _ if number("esuntil").is_some() => gate.es_until = number("esuntil"),
                _ if number("hlsl").is_some() => gate.hlsl_version = number("hlsl"),
                _ => {
                    let row = STAGES.iter().find(|row| row.suffix == word);
                    let stage = row
                        .unwrap_or_else(|| panic!("unknown word `{word}` in a gate"))
                        .stage;
                    gate.stages = Some(gate.stages.unwrap_or_default().with(stage));
                }
            }
        }
        gate
    }

    /// The stages that have it, at a shader model if one is stated.
    pub fn stages(&self, model: Option<Version>) -> StageSet {
        if !self.derivatives {
            return self.stages.unwrap_or(StageSet::ALL);
        }
        let in_groups = model.is_none_or(|model| model >= COMPUTE_DERIVATIVES);
        let has = |stage: &Stage| *stage == Stage::Fragment || in_groups && stage.has_workgroups();
        StageSet::ALL
            .iter()
            .filter(has)
            .fold(StageSet::default(), StageSet::with)
    }

    pub fn names_versions(&self) -> bool {
        self.desktop.is_some() || self.es.is_some() || !self.extensions.is_empty()
    }

    /// The version from which it is core, in the ES or the desktop profile.
    pub fn since(&self, es: bool) -> Option<u16> {
        if es { self.es } else { self.desktop }
    }

    pub fn enabled_extension(&self, dialect: &Dialect) -> Option<Name> {
        self.extensions
            .iter()
            .copied()
            .find(|name| dialect.extensions().contains(name))
    }

    /// What keeps it from this dialect, whatever the stage.
    pub fn obstacle(&self, dialect: &Dialect) -> Option<Obstacle> {
        let target = &dialect.target;
        if self.vulkan_only && target.stated.api.is_some_and(|api| api != Api::Vulkan) {
            return Some(Obstacle::NeedsVulkan);
        }
        if self.opengl_only
            && target.stated.api == Some(Api::Vulkan)
            && !target.stated.relaxed_vulkan
        {
            return Some(Obstacle::NotInVulkan);
        }
        if let Some(version) = dialect.version() {
            let until = if version.is_es() {
                self.es_until
            } else {
                self.desktop_until
            };
            let core = self
                .since(version.is_es())
                .is_some_and(|since| version.number >= since);
            if self.names_versions() && !core && self.enabled_extension(dialect).is_none() {
                return Some(Obstacle::VersionOrExtension);
            }
            let removed = until.filter(|&until| {
                version.number >= until && version.profile != Profile::Compatibility
            });
            return removed.map(Obstacle::Removed);
        }
        if self.legacy && target.is_shader_model_6() {
            return Some(Obstacle::Legacy);
        }
        if let Some(needed) = self.hlsl_version.filter(|&year| {
            target
                .stated
                .hlsl_version
                .is_some_and(|stated| stated < year)
        }) {
            return Some(Obstacle::HlslVersion(needed));
        }
        if self.sixteen_bit && target.is_shader_model_6() && !target.stated.sixteen_bit {
            return Some(Obstacle::SixteenBit);
        }
        // DXC raises an older profile to 6.0.
        let stated = target
            .stated
            .shader_model
            .map(|model| model.max(Version(6, 0)));
        self.shader_model
            .filter(|&needed| stated.is_some_and(|stated| stated < needed))
            .map(Obstacle::ShaderModel)
    }

    pub fn obstacle_in(&self, dialect: &Dialect, stage: Option<Stage>) -> Option<Obstacle> {
        let wrong_stage = stage.is_some_and(|stage| {
            !self
                .stages(dialect.target.stated.shader_model)
                .contains(stage)
        });
        if wrong_stage {
            Some(Obstacle::Stage)
        } else {
            self.obstacle(dialect)
        }
    }

    pub fn is_open(&self, dialect: &Dialect) -> bool {
        self.obstacle(dialect).is_none()
    }

    /// Open by what the shader says, and not merely because it has no `#version` or no flags.
    pub fn is_surely_open(&self, dialect: &Dialect) -> bool {
        let versions_known = dialect.version().is_some() || !self.names_versions();
        let api_known = dialect.target.stated.api.is_some() || !self.vulkan_only;
        versions_known && api_known && self.is_open(dialect)
    }
}

/// A capability column: `Geometry ShaderLayer@1.5/ShaderViewportIndexLayerEXT`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capabilities(pub &'static str);

impl Capabilities {
    pub fn at(self, spirv: Version) -> impl Iterator<Item = &'static str> {
        let choose = move |word: &'static str| {
            let Some((newer, rest)) = word.split_once('@') else {
                return word;
            };
            let (since, older) = rest.split_once('/').unwrap_or((rest, ""));
            if Version::parse(since).is_some_and(|since| spirv >= since) {
                newer
            } else {
                older
            }
        };
        self.0
            .split_whitespace()
            .map(choose)
            .filter(|name| !name.is_empty())
    }
}
