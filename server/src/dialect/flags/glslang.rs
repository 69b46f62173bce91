//! The flags of glslang, and of glslc, which wraps it.

use super::arguments::{Arguments, Result};
use super::set_environment;
use crate::dialect::{Api, Compiler, Stage, Stated, Target};

pub fn apply(arguments: &mut Arguments<'_>, target: &mut Target) -> Result<bool> {
    let compiler = if let Some(text) = arguments.value_of_any(&["-P", "--preamble-text", "--P"])? {
        target.prologue.text += &format!("{text}\n");
        Compiler::Glslang
    } else if apply_setting(arguments, &mut target.stated)? {
        compiler_by_form(arguments.current)
    } else {
        return Ok(false);
    };
    // One flag in glslc's form settles it.
    if target.stated.compiler != Some(Compiler::Glslc) {
        target.stated.compiler = Some(compiler);
    }
    Ok(true)
}

fn apply_setting(arguments: &mut Arguments<'_>, stated: &mut Stated) -> Result<bool> {
    let flag = arguments.current;
    if without_version(flag) == "-V" {
        stated.api = Some(Api::Vulkan);
    } else if without_version(flag) == "-G" {
        stated.api = Some(Api::OpenGlSpirv);
    } else if relaxes_vulkan(flag) {
        stated.relaxed_vulkan = true;
        stated.gathers_uniforms |= flag == "-R";
    } else if let Some(stage) = arguments.parsed_value("-S", "frag", Stage::named)? {
        stated.stage = Some(stage);
    } else if let Some(stage) =
        arguments.parsed_value("-fshader-stage", "fragment", Stage::named)?
    {
        stated.stage = Some(stage);
    } else if let Some(environment) = arguments.value_of_any(&["--target-env", "--target-spv"])? {
        set_environment(environment, stated);
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// `-V100` is `-V`.
fn without_version(flag: &str) -> &str {
    flag.trim_end_matches(|letter: char| letter.is_ascii_digit())
}

fn relaxes_vulkan(flag: &str) -> bool {
    matches!(flag, "-R" | "--aml" | "--amb")
        || flag.starts_with("--auto-map-")
        || flag.starts_with("-fauto-")
}

/// glslc writes its flags as clang does: `-fname`, `--name=value`.
fn compiler_by_form(flag: &str) -> Compiler {
    if flag.starts_with("-f") || flag.contains('=') {
        Compiler::Glslc
    } else {
        Compiler::Glslang
    }
}
