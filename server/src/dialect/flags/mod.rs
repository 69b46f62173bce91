//! Reads the user's own DXC, glslang or glslc flags. Those that do not affect analysis are passed over.
//!
//! Each `apply` here takes the current flag with its values, and returns whether it knew that flag.

mod arguments;
mod dxc;
mod glslang;

use std::path::Path;

use arguments::{Arguments, Result};

use super::{Api, Compiler, Language, Stated, Target, Version};

impl Target {
    /// Applies flags on top of what is set. Include folders are relative to `base`.
    /// Returns the language, if the flags tell it.
    pub fn apply_flags(&mut self, arguments: &[String], base: &Path) -> Result<Option<Language>> {
        // Several of DXC's flags look like glslang's, and its profile may come after them.
        let is_dxc = self.stated.compiler == Some(Compiler::Dxc)
            || arguments.iter().any(|flag| flag.starts_with("-T"));
        let mut language: Option<Language> = None;
        let mut arguments = Arguments::new(arguments);
        while arguments.advance() {
            if apply_common(&mut arguments, self, base)? {
                continue;
            }
            if dxc::apply(&mut arguments, &mut self.stated)? {
                language = Some(Language::Hlsl);
            } else if !is_dxc && glslang::apply(&mut arguments, self)? {
                language = language.or(Some(Language::Glsl));
            }
        }
        Ok(language)
    }
}

/// The preprocessor's flags, which say nothing of the compiler.
fn apply_common(arguments: &mut Arguments<'_>, target: &mut Target, base: &Path) -> Result<bool> {
    if let Some(folder) = arguments.value("-I")? {
        target.stated.include_folders.push(base.join(folder));
    } else if let Some(definition) = arguments.value_of_any(&["-D", "--define-macro", "--D"])? {
        let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
        target.define(name, value);
    } else if let Some(name) = arguments.value_of_any(&["-U", "--undef-macro", "--U"])? {
        target.undefine(name);
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// Reads `vulkan1.2`, `vulkan1.1spirv1.4`, `spirv1.5`, `spv1.5` or `opengl`.
fn set_environment(name: &str, stated: &mut Stated) {
    if let Some(vulkan) = version_after("vulkan", name) {
        stated.vulkan = Some(vulkan);
    }
    if let Some(spirv) = version_after("spirv", name).or(version_after("spv", name)) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialect::Stage;

    fn parse(line: &str) -> Result<(Target, Option<Language>)> {
        let mut target = Target::default();
        let words: Vec<String> = line.split_whitespace().map(String::from).collect();
        target
            .apply_flags(&words, Path::new("base"))
            .map(|language| (target, language))
    }

    #[test]
    fn values_may_be_joined_or_apart() {
        let apart = parse("-T ps_6_6 -E go -D A=2 -I inc -HV 2018 -spirv").unwrap();
        assert_eq!(
            apart,
            parse("-Tps_6_6 -Ego -DA=2 -Iinc -HV=2018 -spirv").unwrap()
        );
        let (target, language) = apart;
        assert_eq!(
            (language, target.stated.stage, target.stated.api),
            (
                Some(Language::Hlsl),
                Some(Stage::Fragment),
                Some(Api::Vulkan)
            )
        );
        assert_eq!(
            (target.prologue.text.as_str(), target.stated.hlsl_version),
            ("#define A 2\n", Some(2018))
        );
        assert_eq!(target.stated.include_folders, [Path::new("base/inc")]);
    }

    #[test]
    fn dxc_flags_are_not_taken_for_glslangs() {
        let (target, _) = parse("-Vd -Gec -P -T cs_6_0 -Gis -Vi").unwrap();
        assert_eq!(
            (target.stated.api, target.prologue.text.as_str()),
            (Some(Api::Direct3D), "")
        );
    }

    #[test]
    fn reads_glslang_and_glslc() {
        let (target, language) = parse("-V -S frag --target-env vulkan1.2 -o out.spv").unwrap();
        assert_eq!(
            (language, target.spirv_version()),
            (Some(Language::Glsl), Version(1, 5))
        );
        let (target, _) = parse("-fshader-stage=compute --target-env=vulkan1.3").unwrap();
        assert_eq!(
            (target.stated.compiler, target.stated.stage),
            (Some(Compiler::Glslc), Some(Stage::Compute))
        );
    }

    #[test]
    fn names_a_bad_value() {
        assert_eq!(parse("-T").unwrap_err().to_string(), "-T needs a value");
        assert!(
            parse("-T pixel")
                .unwrap_err()
                .to_string()
                .contains("ps_6_6")
        );
    }
}
