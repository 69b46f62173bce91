//! The macros that DXC and glslang define.

use crate::dialect::{Api, Compiler, Dialect, Profile, STAGES, Target, Version};
use crate::source::Name;
use crate::tables::extensions;

pub(super) const STAGE_MACRO: &str = "__SHADER_TARGET_STAGE";
/// What DXC calls a library in `STAGE_MACRO`.
const LIBRARY_STAGE: u8 = 6;
/// For a shader that states none.
const ASSUMED_SHADER_MODEL: Version = Version(6, 8);
const ASSUMED_HLSL_VERSION: u16 = 2021;
const ASSUMED_GLSL_VERSION: u16 = 460;

/// A quick test that spares most words a look-up.
pub(super) fn may_be_builtin(name: Name) -> bool {
    matches!(
        name.as_bytes(),
        [b'_', b'_' | b'P', ..] | [b'G', b'L', b'_', ..] | b"VULKAN"
    )
}

pub fn predefined(name: Name, dialect: &Dialect) -> Option<i64> {
    if dialect.target.prologue.pinned.contains(&name) {
        return None;
    }
    match dialect.habits().compiler {
        Compiler::Dxc if dialect.compiler() != Compiler::Dxc => None,
        Compiler::Dxc => dxc(&name, &dialect.target),
        Compiler::Glslang | Compiler::Glslc => glslang(name, dialect),
    }
}

fn dxc(name: &str, target: &Target) -> Option<i64> {
    let stated = &target.stated;
    let Version(major, minor) = stated.shader_model.unwrap_or(ASSUMED_SHADER_MODEL);
    let writes_spirv = target.assumed_api() == Api::Vulkan;
    Some(match name {
        "__hlsl_dx_compiler" | "__DXC_VERSION_MAJOR" if major >= 6 => 1,
        // Builds define these for headers that C++ includes too.
        "HLSL" | "__HLSL__" | "_HLSL" if stated.compiler.is_none() => 1,
        "__DXC_VERSION_MINOR" => 8,
        "__DXC_VERSION_RELEASE" | "__DXC_VERSION_COMMITS" => 0,
        "__HLSL_VERSION" => stated.hlsl_version.unwrap_or(ASSUMED_HLSL_VERSION).into(),
        "__HLSL_ENABLE_16_BIT" if stated.sixteen_bit => 1,
        "__SHADER_TARGET_MAJOR" => major.into(),
        "__SHADER_TARGET_MINOR" => minor.into(),
        STAGE_MACRO => match target.assumed_stage() {
            Some(stage) => stage.row().dxc_number.into(),
            None => LIBRARY_STAGE.into(),
        },
        "__SHADER_STAGE_LIBRARY" => LIBRARY_STAGE.into(),
        "__spirv__" if writes_spirv => 1,
        "__SPIRV_MAJOR_VERSION__" if writes_spirv => target.spirv_version().0.into(),
        "__SPIRV_MINOR_VERSION__" if writes_spirv => target.spirv_version().1.into(),
        _ => dxc_stage_number(name)?.into(),
    })
}

fn dxc_stage_number(name: &str) -> Option<u8> {
    let stage = name.strip_prefix("__SHADER_STAGE_")?;
    let row = STAGES
        .iter()
        .find(|row| row.hlsl.eq_ignore_ascii_case(stage))?;
    Some(row.dxc_number)
}

fn glslang(name: Name, dialect: &Dialect) -> Option<i64> {
    let target = &dialect.target;
    match name.as_str() {
        "__VERSION__" => match dialect.version() {
            Some(version) => Some(version.number.into()),
            None => Some(ASSUMED_GLSL_VERSION.into()),
        },
        "VULKAN" if target.assumed_api() == Api::Vulkan => Some(100),
        "GL_SPIRV" if target.stated.api == Some(Api::OpenGlSpirv) => Some(100),
        _ if glslang_defines_as_one(name, dialect) => Some(1),
        _ => None,
    }
}

fn glslang_defines_as_one(name: Name, dialect: &Dialect) -> bool {
    let version = dialect.version();
    let stage = dialect.target.assumed_stage();
    match name.as_str() {
        "GL_ES" => dialect.is_es(),
        "GL_FRAGMENT_PRECISION_HIGH" => {
            version.is_none_or(|version| version.is_es() || version.number >= 130)
        }
        "GL_core_profile" => {
            version.is_some_and(|version| !version.is_es() && version.number >= 150)
        }
        "GL_compatibility_profile" => {
            version.is_some_and(|version| version.profile == Profile::Compatibility)
        }
        text if stage.is_some_and(|stage| stage.row().glsl_macro == text) => !dialect.is_es(),
        _ => extensions::row(name).is_some_and(|row| !row.gate.never && row.gate.is_open(dialect)),
    }
}
