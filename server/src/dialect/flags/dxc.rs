//! DXC's flags.

use super::arguments::{Arguments, FlagError, Result};
use super::set_environment;
use crate::dialect::{
    Api, BindingShift, Compiler, LATEST_SHADER_MODEL, Stage, Stated, Version, VulkanLayout,
};
use crate::source::Name;

/// Each names a file or a variable to write, which may look like a flag.
const WITH_IGNORED_VALUE: &[&str] = &[
    "-Fo", "-Fc", "-Fd", "-Fe", "-Fh", "-Fi", "-Fre", "-Frs", "-Fsh", "-Vn",
];

pub fn apply(arguments: &mut Arguments<'_>, stated: &mut Stated) -> Result<bool> {
    match arguments.current {
        "-spirv" => stated.api = Some(Api::Vulkan),
        "-enable-16bit-types" => stated.sixteen_bit = true,
        "-Zpr" => stated.row_major = true,
        "-Zpc" => stated.row_major = false,
        "-Gec" => stated.backward_compatible = true,
        "-Vd" | "-fcgl" => stated.skip_validation = true,
        "-fvk-use-gl-layout" => stated.vulkan_layout = VulkanLayout::Gl,
        "-fvk-use-dx-layout" => stated.vulkan_layout = VulkanLayout::Dx,
        "-fvk-use-scalar-layout" => stated.vulkan_layout = VulkanLayout::Scalar,
        "-fvk-b-shift" => stated.shifts.push(binding_shift('b', arguments)?),
        "-fvk-t-shift" => stated.shifts.push(binding_shift('t', arguments)?),
        "-fvk-s-shift" => stated.shifts.push(binding_shift('s', arguments)?),
        "-fvk-u-shift" => stated.shifts.push(binding_shift('u', arguments)?),
        flag if WITH_IGNORED_VALUE.contains(&flag) => arguments.skip_value(),
        _ => return apply_with_value(arguments, stated),
    }
    Ok(true)
}

fn apply_with_value(arguments: &mut Arguments<'_>, stated: &mut Stated) -> Result<bool> {
    if let Some(profile) = arguments.parsed_value("-T", "ps_6_6", Profile::parse)? {
        stated.compiler = Some(Compiler::Dxc);
        stated.stage = profile.stage;
        stated.library = profile.stage.is_none();
        stated.shader_model = Some(profile.model);
        stated.api = stated.api.or(Some(Api::Direct3D));
    } else if let Some(year) = arguments.parsed_value("-HV", "2021", parse_year)? {
        stated.hlsl_version = Some(year);
    } else if let Some(environment) = arguments.value("-fspv-target-env")? {
        set_environment(environment, stated);
    } else if let Some(entry) = arguments.value("-E")? {
        stated.entry = Some(Name::new(entry));
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// `202x` is later than any released version.
fn parse_year(year: &str) -> Option<u16> {
    year.replace('x', "9").parse().ok()
}

/// Reads the two values of `-fvk-b-shift 100 all`.
fn binding_shift(letter: char, arguments: &mut Arguments<'_>) -> Result<BindingShift> {
    const FLAG: &str = "-fvk-*-shift";
    fn number(value: &str) -> Result<u32> {
        value
            .parse()
            .map_err(|_| FlagError::bad_value(FLAG, value, "100 all"))
    }

    let amount = arguments.next_value(FLAG)?;
    let space = match arguments.next_value(FLAG)? {
        "all" => None,
        space => Some(number(space)?),
    };
    let by = number(amount)?;
    Ok(BindingShift { letter, by, space })
}

/// `ps_6_6`, `lib_6_x`, `vs_4_0_level_9_3`
struct Profile {
    /// `None` for a library, an effect or a root signature.
    stage: Option<Stage>,
    model: Version,
}

impl Profile {
    fn parse(text: &str) -> Option<Profile> {
        let (kind, model) = text.split_once('_')?;
        let stage = match kind {
            "lib" | "fx" | "rootsig" => None,
            _ => Some(Stage::named(kind)?),
        };
        let model = match model {
            "6_x" => LATEST_SHADER_MODEL,
            _ => Version::parse(model.split("_level").next()?)?,
        };
        Some(Profile { stage, model })
    }
}
