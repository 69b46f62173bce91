//! What each flag that matters does to the target.

use std::path::Path;

use super::error::{FlagError, Result};
use super::read::Flag;
use super::table::Meaning;
use crate::dialect::{
    Api, BindingShift, BoundRegister, Compiler, GlslVersion, LATEST_SHADER_MODEL, Stage, Stated,
    Target, Version, VulkanLayout,
};
use crate::source::Name;

impl Flag<'_> {
    /// The example is for the error, should `parse` refuse the value.
    fn parsed<T>(
        &self,
        position: usize,
        example: &'static str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        let value = self.values.get(position).copied().unwrap_or_default();
        parse(value).ok_or_else(|| FlagError::bad_value(self.row.name, value, example))
    }

    fn number(&self, position: usize, example: &'static str) -> Result<u32> {
        self.parsed(position, example, |value| value.parse().ok())
    }

    /// Include folders are relative to `base`.
    pub(super) fn apply(&self, meaning: Meaning, target: &mut Target, base: &Path) -> Result<()> {
        let value = self.value();
        let stated = &mut target.stated;
        match meaning {
            Meaning::DefineOrHlsl if self.chooses_hlsl() => {}
            Meaning::Define | Meaning::DefineOrHlsl => {
                let (name, value) = value.split_once('=').unwrap_or((value, "1"));
                target.define(name, value);
            }
            Meaning::Undefine => target.undefine(value),
            Meaning::Include => stated.include_folders.push(base.join(value)),
            Meaning::Preamble => {
                target.prologue.text += &format!("{value}\n");
                stated
                    .kept_flags
                    .push((Compiler::Glslang, vec![format!("-P{value}")]));
            }
            Meaning::Profile => self.set_profile(stated)?,
            Meaning::Stage => stated.stage = Some(self.parsed(0, "frag", Stage::named)?),
            Meaning::Language => self.parsed(0, "hlsl", |value| {
                ["hlsl", "glsl"].contains(&value).then_some(())
            })?,
            Meaning::Entry | Meaning::SourceEntry => stated.entry = Some(Name::new(value)),
            // `202x` is later than any released version.
            Meaning::HlslVersion => {
                stated.hlsl_version =
                    Some(self.parsed(0, "2021", |year| year.replace('x', "9").parse().ok())?)
            }
            Meaning::GlslVersion => {
                stated.glsl_version = Some(self.parsed(0, "450 or 310es", GlslVersion::parse)?)
            }
            Meaning::Vulkan => stated.api = Some(Api::Vulkan),
            Meaning::OpenGlSpirv => stated.api = Some(Api::OpenGlSpirv),
            Meaning::Environment => set_environment(value, stated),
            Meaning::SpirvExtension => stated.spirv_extensions.push(Name::new(value)),
            Meaning::SixteenBit => stated.sixteen_bit = true,
            Meaning::RowMajor | Meaning::ColumnMajor => {
                stated.row_major = meaning == Meaning::RowMajor
            }
            Meaning::BackwardCompatible => stated.backward_compatible = true,
            Meaning::OtherRootSignature => stated.replaces_root_signature = true,
            Meaning::MissingReturns => stated.tolerates_missing_returns = true,
            Meaning::SkipValidation => stated.skip_validation = true,
            Meaning::GlLayout => stated.vulkan_layout = VulkanLayout::Gl,
            Meaning::DxLayout => stated.vulkan_layout = VulkanLayout::Dx,
            Meaning::ScalarLayout => stated.vulkan_layout = VulkanLayout::Scalar,
            Meaning::Shift => stated.shifts.push(self.binding_shift()?),
            Meaning::BindRegister => stated.bound_registers.push(self.bound_register()?),
            Meaning::BindGlobals => {
                stated.globals_binding = Some((self.number(0, "4 0")?, self.number(1, "4 0")?))
            }
            Meaning::DefaultSpace => stated.default_space = self.number(0, "1")?,
            Meaning::LegacyMacros => stated.legacy_macros = true,
            Meaning::PayloadQualifiers => stated.payload_qualifiers = Some(true),
            Meaning::NoPayloadQualifiers => stated.payload_qualifiers = Some(false),
            Meaning::Relaxed => stated.relaxed_vulkan = true,
            Meaning::MapBindings => stated.maps_bindings = true,
            Meaning::MapLocations => stated.maps_locations = true,
        }
        Ok(())
    }

    fn set_profile(&self, stated: &mut Stated) -> Result<()> {
        let (stage, model) = self.parsed(0, "ps_6_6", parse_profile)?;
        stated.compiler = Some(Compiler::Dxc);
        stated.stage = stage;
        stated.library = stage.is_none();
        stated.shader_model = Some(model);
        stated.api = stated.api.or(Some(Api::Direct3D));
        Ok(())
    }

    /// `-fvk-b-shift 100 all`
    fn binding_shift(&self) -> Result<BindingShift> {
        const EXAMPLE: &str = "100 all";
        let letter = self
            .row
            .name
            .trim_start_matches("-fvk-")
            .chars()
            .next()
            .unwrap_or_default();
        let space = if self.values[1] == "all" {
            None
        } else {
            Some(self.number(1, EXAMPLE)?)
        };
        Ok(BindingShift {
            letter,
            by: self.number(0, EXAMPLE)?,
            space,
        })
    }

    /// `-fvk-bind-register t3 0 7 1`
    fn bound_register(&self) -> Result<BoundRegister> {
        const EXAMPLE: &str = "t3 0 7 1";
        let split =
            |register: &str| Some((register.chars().next()?, register.get(1..)?.parse().ok()?));
        Ok(BoundRegister {
            slot: self.parsed(0, EXAMPLE, split)?,
            space: self.number(1, EXAMPLE)?,
            binding: self.number(2, EXAMPLE)?,
            set: self.number(3, EXAMPLE)?,
        })
    }
}

/// `ps_6_6`, `lib_6_x` or `vs_4_0_level_9_3`. A library, an effect and a root signature have no stage.
fn parse_profile(text: &str) -> Option<(Option<Stage>, Version)> {
    let (kind, model) = text.split_once('_')?;
    let stage = match kind {
        "lib" | "fx" | "rootsig" => None,
        _ => Some(Stage::named(kind)?),
    };
    let model = match model {
        "6_x" => LATEST_SHADER_MODEL,
        _ => Version::parse(model.split("_level").next()?)?,
    };
    Some((stage, model))
}

/// Reads `vulkan1.2`, `vulkan1.1spirv1.4`, `spirv1.5`, `spv1.5`, `vulkan100` or `opengl`.
fn set_environment(name: &str, stated: &mut Stated) {
    if let Some(vulkan) = version_after("vulkan", name) {
        stated.vulkan = Some(vulkan);
    }
    let mut before_spirv_version = ["spirv", "spv", "universal"].into_iter();
    if let Some(spirv) = before_spirv_version.find_map(|word| version_after(word, name)) {
        stated.spirv = Some(spirv);
    }
    if name.starts_with("opengl") {
        stated.api = Some(Api::OpenGlSpirv);
    } else if name.starts_with("vulkan") && stated.api != Some(Api::Direct3D) {
        stated.api = Some(Api::Vulkan);
    }
}

fn version_after(word: &str, environment: &str) -> Option<Version> {
    let (_, rest) = environment.split_once(word)?;
    Version::parse(rest.get(.."1.0".len())?)
}
