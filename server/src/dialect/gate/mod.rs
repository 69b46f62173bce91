//! Where something exists: versions, extensions, API, stages and shader model.

mod capabilities;
mod obstacle;
mod parse;

pub use capabilities::Capabilities;
pub use obstacle::Obstacle;

use super::{Dialect, Stage, StageSet, Version};
use crate::source::Name;

/// The first shader model with derivatives outside pixel shaders.
pub const COMPUTE_DERIVATIVES: Version = Version(6, 6);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gate {
    /// The GLSL version from which it is core, in each profile.
    pub desktop: Option<u16>,
    pub es: Option<u16>,
    /// The GLSL version that removed it, in each profile.
    pub desktop_until: Option<u16>,
    pub es_until: Option<u16>,
    /// Any one of them will do.
    pub extensions: Vec<Name>,
    pub vulkan_only: bool,
    /// For HLSL, only Direct3D.
    pub opengl_only: bool,
    stages: Option<StageSet>,
    /// Only in the stages that have derivatives.
    pub derivatives: bool,
    pub shader_model: Option<Version>,
    pub hlsl_version: Option<u16>,
    /// For an extension: the first SPIR-V that glslang writes it in.
    pub spirv: Option<Version>,
    /// Only with DXC's `-enable-16bit-types`.
    pub sixteen_bit: bool,
    /// Only FXC and Cg have it.
    pub legacy: bool,
    /// An extension whose macro glslang never defines.
    pub never: bool,
    /// Taken from a specification, because the pinned compilers cannot confirm it.
    pub documented: bool,
}

impl Gate {
    /// The stages that have it, at a shader model if one is stated.
    pub fn stages(&self, model: Option<Version>) -> StageSet {
        if self.derivatives {
            return stages_with_derivatives(model);
        }
        self.stages.unwrap_or(StageSet::ALL)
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

fn stages_with_derivatives(model: Option<Version>) -> StageSet {
    let pixels = StageSet::default().with(Stage::Fragment);
    if model.is_some_and(|model| model < COMPUTE_DERIVATIVES) {
        return pixels;
    }
    let with_workgroups = StageSet::ALL.iter().filter(|stage| stage.has_workgroups());
    with_workgroups.fold(pixels, StageSet::with)
}
