//! What a shader is compiled for. `None` means that the user has not said, and is never held against them.

mod flags;
mod stage;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

pub use stage::{STAGES, Stage, StageSet};

use crate::source::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    #[default]
    Hlsl,
    Glsl,
}

impl Language {
    pub const BOTH: [Language; 2] = [Language::Hlsl, Language::Glsl];

    /// As editors and Markdown fences know it.
    pub fn id(self) -> &'static str {
        match self {
            Language::Hlsl => "hlsl",
            Language::Glsl => "glsl",
        }
    }

    pub fn other(self) -> Language {
        match self {
            Language::Hlsl => Language::Glsl,
            Language::Glsl => Language::Hlsl,
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.id().to_uppercase())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    Direct3D,
    Vulkan,
    OpenGl,
    /// OpenGL that consumes SPIR-V: glslang's `-G`.
    OpenGlSpirv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compiler {
    Dxc,
    Glslang,
    Glslc,
}

/// A shader model, or a version of Vulkan or SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u8, pub u8);

impl Version {
    /// Reads `6.5` or `6_5`.
    pub fn parse(text: &str) -> Option<Version> {
        let (major, minor) = text.split_once(['.', '_'])?;
        Some(Version(major.parse().ok()?, minor.parse().ok()?))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.0, self.1)
    }
}

/// The newest shader model that the tables know.
pub const LATEST_SHADER_MODEL: Version = Version(6, 9);
/// It is assumed where nothing says which SPIR-V is meant.
pub const LATEST_SPIRV: Version = Version(1, 6);

/// DXC's `-fvk-use-*-layout`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VulkanLayout {
    #[default]
    Relaxed,
    Gl,
    Dx,
    Scalar,
}

/// DXC's `-fvk-b-shift` and its kin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BindingShift {
    pub letter: char,
    pub by: u32,
    /// `None` for all spaces.
    pub space: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target {
    pub language: Language,
    /// The compiler whose flags were given.
    pub compiler: Option<Compiler>,
    pub stage: Option<Stage>,
    /// A `lib_*` profile: the entry points are the functions marked `[shader]`.
    pub library: bool,
    pub entry: Option<Name>,
    pub api: Option<Api>,
    /// What the text suggests. It picks macros and lowerings, and causes no error.
    pub likely_api: Option<Api>,
    pub likely_stage: Option<Stage>,
    pub shader_model: Option<Version>,
    pub hlsl_version: Option<u16>,
    pub vulkan: Option<Version>,
    pub spirv: Option<Version>,
    pub sixteen_bit: bool,
    pub row_major: bool,
    /// DXC's `-Gec`, which lets a shader write to its uniforms.
    pub backward_compatible: bool,
    /// DXC's `-Vd`: what only the validator refuses is then no error.
    pub skip_validation: bool,
    /// The compiler assigns locations and bindings, and takes loose uniforms.
    pub relaxed_vulkan: bool,
    pub vulkan_layout: VulkanLayout,
    pub shifts: Vec<BindingShift>,
    pub include_folders: Vec<PathBuf>,
    /// Directives and declarations that come before the file: `-D`, `-U`, `-P`, engine preludes.
    pub preamble: String,
    /// Files that the engine includes before the shader.
    pub preludes: Vec<PathBuf>,
    /// The file is part of something that we cannot see, which may declare any name.
    pub fragment: bool,
    /// The host may define macros that we cannot see, as Unity does.
    pub host_macros: bool,
}

impl Target {
    pub fn define(&mut self, name: &str, value: &str) {
        self.preamble += &format!("#define {name} {}\n", value.replace(['\n', '\r'], " "));
    }

    pub fn assumed_api(&self) -> Api {
        self.api.or(self.likely_api).unwrap_or(match self.language {
            Language::Hlsl => Api::Direct3D,
            Language::Glsl => Api::OpenGl,
        })
    }

    pub fn assumed_stage(&self) -> Option<Stage> {
        self.stage.or(self.likely_stage)
    }

    /// The version of SPIR-V that the compiler would write.
    pub fn spirv_version(&self) -> Version {
        self.spirv.unwrap_or(match self.vulkan {
            None | Some(Version(1, 0)) => Version(1, 0),
            Some(Version(1, 1)) => Version(1, 3),
            Some(Version(1, 2)) => Version(1, 5),
            Some(_) => Version(1, 6),
        })
    }

    /// Whether FXC and Cg code is an error.
    pub fn is_shader_model_6(&self) -> bool {
        self.shader_model.is_some_and(|model| model.0 >= 6)
    }

    /// The HLSL version, if the flags settle it. DXC's default is 2021.
    pub fn stated_hlsl_version(&self) -> Option<u16> {
        self.hlsl_version
            .or(self.is_shader_model_6().then_some(2021))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    Core,
    Compatibility,
    Es,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlslVersion {
    pub number: u16,
    pub profile: Profile,
}

impl GlslVersion {
    pub const DESKTOP: &[u16] = &[
        110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460,
    ];
    pub const ES: &[u16] = &[100, 300, 310, 320];

    pub fn is_es(self) -> bool {
        self.profile == Profile::Es
    }
}

impl fmt::Display for GlslVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}{}",
            self.number,
            if self.is_es() && self.number > 100 {
                " es"
            } else {
                ""
            }
        )
    }
}

/// The target, and what the shader's own directives have added to it so far.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    pub target: Arc<Target>,
    pub version: Option<GlslVersion>,
    pub extensions: Vec<Name>,
    /// An enabled extension may declare names that the tables lack.
    pub unmodelled: bool,
}

impl Dialect {
    pub fn language(&self) -> Language {
        self.target.language
    }

    pub fn is_glsl(&self) -> bool {
        self.language() == Language::Glsl
    }

    pub fn is_es(&self) -> bool {
        self.version.is_some_and(GlslVersion::is_es)
    }

    pub fn enables(&self, extension: &str) -> bool {
        self.extensions.iter().any(|name| *name == extension)
    }
}
