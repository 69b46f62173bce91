//! The macros that DXC and glslang define.

use crate::dialect::{Api, Dialect, Profile, STAGES, Target, Version};
use crate::source::Name;
use crate::tables::extensions;

/// What DXC calls a library in `__SHADER_TARGET_STAGE`.
const LIBRARY_STAGE: u8 = 6;
/// The shader model of a shader that states none.
const ASSUMED_SHADER_MODEL: Version = Version(6, 8);

pub fn predefined(name: Name, dialect: &Dialect) -> Option<i64> {
    if dialect.is_glsl() {
        glslang(name, dialect)
    } else {
        dxc(&name, &dialect.target)
    }
}

fn dxc(name: &str, target: &Target) -> Option<i64> {
    let model = target.stated.shader_model.unwrap_or(ASSUMED_SHADER_MODEL);
    let spirv = (target.assumed_api() == Api::Vulkan).then(|| target.spirv_version());
    Some(match name {
        "__hlsl_dx_compiler" | "__DXC_VERSION_MAJOR" if model.0 >= 6 => 1,
        // Builds define these for headers that C++ includes too.
        "HLSL" | "__HLSL__" | "_HLSL" if target.stated.compiler.is_none() => 1,
        "__DXC_VERSION_MINOR" => 8,
        "__DXC_VERSION_RELEASE" | "__DXC_VERSION_COMMITS" => 0,
        "__HLSL_VERSION" => target.stated.hlsl_version.unwrap_or(2021).into(),
        "__HLSL_ENABLE_16_BIT" if target.stated.sixteen_bit => 1,
        "__SHADER_TARGET_MAJOR" => model.0.into(),
        "__SHADER_TARGET_MINOR" => model.1.into(),
        "__SHADER_TARGET_STAGE" => target
            .assumed_stage()
            .map_or(LIBRARY_STAGE, |stage| stage.row().dxc_number)
            .into(),
        "__SHADER_STAGE_LIBRARY" => LIBRARY_STAGE.into(),
        "__spirv__" => spirv.map(|_| 1)?,
        "__SPIRV_MAJOR_VERSION__" => spirv?.0.into(),
        "__SPIRV_MINOR_VERSION__" => spirv?.1.into(),
        _ => {
            let stage = name.strip_prefix("__SHADER_STAGE_")?;
            STAGES
                .iter()
                .find(|row| row.hlsl.eq_ignore_ascii_case(stage))?
                .dxc_number
                .into()
        }
    })
}

fn glslang(name: Name, dialect: &Dialect) -> Option<i64> {
    let (target, version) = (&dialect.target, dialect.version());
    let is_modern_desktop =
        version.is_some_and(|version| !version.is_es() && version.number >= 150);
    let defined = match name.as_str() {
        "__VERSION__" => return Some(version.map_or(460, |version| version.number.into())),
        "VULKAN" => return (target.assumed_api() == Api::Vulkan).then_some(100),
        "GL_SPIRV" => return (target.stated.api == Some(Api::OpenGlSpirv)).then_some(100),
        "GL_ES" => dialect.is_es(),
        "GL_FRAGMENT_PRECISION_HIGH" => {
            version.is_none_or(|version| version.is_es() || version.number >= 130)
        }
        "GL_core_profile" => is_modern_desktop,
        "GL_compatibility_profile" => {
            version.is_some_and(|version| version.profile == Profile::Compatibility)
        }
        text if target
            .assumed_stage()
            .is_some_and(|stage| stage.row().glsl_macro == text) =>
        {
            !dialect.is_es()
        }
        _ => extensions::row(name).is_some_and(|row| !row.gate.never && row.gate.is_open(dialect)),
    };
    defined.then_some(1)
}
