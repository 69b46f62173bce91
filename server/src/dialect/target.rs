//! What a shader is compiled for, grouped by who says so.

use std::path::PathBuf;

use super::{GlslVersion, Language, Stage, Version};
use crate::source::{Doubts, Name};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target {
    pub language: Language,
    pub stated: Stated,
    pub guessed: Guessed,
    pub host: Host,
    pub prologue: Prologue,
}

/// What the user says, by flags, settings or the file's suffix. `None` is never held against them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stated {
    /// The compiler whose flags were given.
    pub compiler: Option<Compiler>,
    pub stage: Option<Stage>,
    /// A `lib_*` profile: the entry points are the functions marked `[shader]`.
    pub library: bool,
    pub entry: Option<Name>,
    pub api: Option<Api>,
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
    /// A macro takes the place of the entry point's attribute.
    pub replaces_root_signature: bool,
    pub tolerates_missing_returns: bool,
    /// glslang's `-R`: it gathers loose uniforms in a block, and takes OpenGL's names.
    pub relaxed_vulkan: bool,
    /// The compiler assigns those that the shader leaves out.
    pub maps_bindings: bool,
    pub maps_locations: bool,
    /// It overrides `#version`.
    pub glsl_version: Option<GlslVersion>,
    /// DXC's `-flegacy-macro-expansion`: arguments are expanded before they are pasted.
    pub legacy_macros: bool,
    /// DXC's `-fspv-extension`.
    pub spirv_extensions: Vec<Name>,
    /// DXC's `-enable-payload-qualifiers`, or its opposite.
    pub payload_qualifiers: Option<bool>,
    pub vulkan_layout: VulkanLayout,
    pub shifts: Vec<BindingShift>,
    pub bound_registers: Vec<BoundRegister>,
    /// The binding and the set of `$Globals`.
    pub globals_binding: Option<(u32, u32)>,
    /// Of a resource that names none.
    pub default_space: u32,
    pub include_folders: Vec<PathBuf>,
    /// Those that we only pass on to the compiler that has them, each with its values.
    pub kept_flags: Vec<(Compiler, Vec<String>)>,
}

/// What the text suggests. It picks macros and lowerings, and causes no error.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guessed {
    pub api: Option<Api>,
    pub stage: Option<Stage>,
}

/// What follows from the engine or the includer that the file is written for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Host {
    /// What it may supply that we cannot see.
    pub doubts: Doubts,
    /// It also takes the loose forms of Cg.
    pub takes_cg: bool,
    /// It takes ReShade's additions to HLSL.
    pub takes_reshade: bool,
    /// Each of its textures holds floats, though we may not know its shape.
    pub has_only_float_textures: bool,
    /// The macros that it defines with values that we do not know. The prologue defines each as its own name.
    pub macros: Vec<Name>,
}

/// What is read before the file. The user and the host both add to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prologue {
    /// Directives and declarations: `-D`, `-U`, `-P`, and what an engine declares.
    pub text: String,
    /// Included after the text.
    pub files: Vec<PathBuf>,
    /// The macros that stay as the text above leaves them, whatever a shader or the compiler defines.
    pub pinned: Vec<Name>,
    /// The conditions in the file in focus that are not evaluated, each by the offset of its `#`.
    pub forced: Vec<(u32, bool)>,
}

impl Prologue {
    /// In order, each that the text defines, with its value, or undefines.
    pub fn macros(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.text.lines().filter_map(|line| {
            let (directive, rest) = line.split_once(' ')?;
            let (name, value) = rest.split_at(rest.find([' ', '(']).unwrap_or(rest.len()));
            match directive {
                "#define" => Some((name, Some(value.trim()))),
                "#undef" => Some((name, None)),
                _ => None,
            }
        })
    }

    pub fn forced_at(&self, offset: u32) -> Option<bool> {
        let &(_, outcome) = self.forced.iter().find(|&&(at, _)| at == offset)?;
        Some(outcome)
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

impl Compiler {
    /// Of several that have a flag, the first is the likeliest.
    pub(super) const ALL: [Compiler; 3] = [Compiler::Glslang, Compiler::Glslc, Compiler::Dxc];
}

/// DXC's `-fvk-bind-register`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoundRegister {
    pub slot: (char, u32),
    pub space: u32,
    pub binding: u32,
    pub set: u32,
}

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

impl Target {
    pub fn define(&mut self, name: &str, value: &str) {
        let value = value.replace(['\n', '\r'], " ");
        self.prologue.text += &format!("#define {name} {value}\n");
    }

    pub fn undefine(&mut self, name: &str) {
        self.prologue.text += &format!("#undef {name}\n");
    }

    /// `None` is a value that we do not know. What the prologue already says of the name stands.
    pub fn assume_macro(&mut self, name: Name, value: Option<&str>) {
        let stated = std::mem::take(&mut self.prologue.text);
        self.define(&name, value.unwrap_or(&name));
        self.prologue.text += &stated;
        if value.is_none() {
            self.host.macros.push(name);
        }
    }

    pub fn assumed_api(&self) -> Api {
        let usual = self.language.description().habits.usual_api;
        self.stated.api.or(self.guessed.api).unwrap_or(usual)
    }

    pub fn assumed_stage(&self) -> Option<Stage> {
        self.stated.stage.or(self.guessed.stage)
    }

    /// The version of SPIR-V that the compiler would write.
    pub fn spirv_version(&self) -> Version {
        let vulkan = self.stated.vulkan.unwrap_or(Version(1, 0));
        self.stated.spirv.unwrap_or(vulkan.spirv_of_vulkan())
    }

    /// For text that its host or its includer puts in a function.
    pub fn enclose_in_function(&mut self) {
        self.prologue.text += "__any __part() {\n";
    }

    /// Whether FXC and Cg code is an error.
    pub fn is_shader_model_6(&self) -> bool {
        self.stated.shader_model.is_some_and(|model| model.0 >= 6)
    }

    /// Whether DXIL's validator surely looks at what the entry point keeps.
    pub fn is_validated(&self) -> bool {
        self.is_shader_model_6()
            && self.stated.api == Some(Api::Direct3D)
            && !self.stated.skip_validation
    }
}
