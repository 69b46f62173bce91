//! Reads the user's own DXC, glslang or glslc flags. Those that do not affect analysis are passed over.

use std::fmt;
use std::path::Path;

use super::{
    Api, BindingShift, Compiler, LATEST_SHADER_MODEL, Language, Stage, Target, Version,
    VulkanLayout,
};
use crate::source::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FlagError {
    MissingValue(&'static str),
    BadValue {
        flag: &'static str,
        value: String,
        example: &'static str,
    },
}

impl fmt::Display for FlagError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            FlagError::MissingValue(flag) => write!(formatter, "{flag} needs a value"),
            FlagError::BadValue {
                flag,
                value,
                example,
            } => {
                write!(
                    formatter,
                    "{flag} cannot be `{value}`: it takes a value such as {example}"
                )
            }
        }
    }
}

/// DXC flags that look like `-D`, `-E`, `-I`, `-T` or `-U` with a value, or whose value may look like a flag.
const DXC_WITH_IGNORED_VALUE: &[&str] = &[
    "-Fo", "-Fc", "-Fd", "-Fe", "-Fh", "-Fi", "-Fre", "-Frs", "-Fsh", "-Vn",
];

struct Flags<'a> {
    current: &'a str,
    rest: std::slice::Iter<'a, String>,
}

impl<'a> Flags<'a> {
    fn next_value(&mut self, flag: &'static str) -> Result<&'a str, FlagError> {
        self.rest
            .next()
            .map(String::as_str)
            .ok_or(FlagError::MissingValue(flag))
    }

    /// The flag's value, joined to it or in the next argument, if the current argument is that flag.
    fn value(&mut self, flag: &'static str) -> Result<Option<&'a str>, FlagError> {
        match self.current.strip_prefix(flag) {
            None => Ok(None),
            Some("") => self.next_value(flag).map(Some),
            Some(joined) => Ok(Some(joined.strip_prefix('=').unwrap_or(joined))),
        }
    }

    fn parsed<T>(
        &mut self,
        flag: &'static str,
        example: &'static str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, FlagError> {
        let Some(value) = self.value(flag)? else {
            return Ok(None);
        };
        parse(value).map(Some).ok_or_else(|| FlagError::BadValue {
            flag,
            value: value.into(),
            example,
        })
    }
}

impl Target {
    /// Applies flags on top of what is set. Include folders are relative to `base`.
    /// Returns the language, if the flags tell it.
    pub fn apply_flags(
        &mut self,
        arguments: &[String],
        base: &Path,
    ) -> Result<Option<Language>, FlagError> {
        let is_dxc = self.stated.compiler == Some(Compiler::Dxc)
            || arguments.iter().any(|flag| flag.starts_with("-T"));
        let mut language = None;
        let mut flags = Flags {
            current: "",
            rest: arguments.iter(),
        };
        while let Some(argument) = flags.rest.next() {
            flags.current = argument;
            if self.common_flag(&mut flags, base)? {
                continue;
            }
            if self.dxc_flag(&mut flags)? {
                language = Some(Language::Hlsl);
            } else if !is_dxc && self.glslang_flag(&mut flags)? {
                language = language.or(Some(Language::Glsl));
            }
        }
        Ok(language)
    }

    fn common_flag(&mut self, flags: &mut Flags<'_>, base: &Path) -> Result<bool, FlagError> {
        if let Some(folder) = flags.value("-I")? {
            self.stated.include_folders.push(base.join(folder));
        } else if let Some(definition) = first_value(flags, &["-D", "--define-macro", "--D"])? {
            let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
            self.define(name, value);
        } else if let Some(name) = first_value(flags, &["-U", "--undef-macro", "--U"])? {
            self.prologue.text += &format!("#undef {name}\n");
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn dxc_flag(&mut self, flags: &mut Flags<'_>) -> Result<bool, FlagError> {
        match flags.current {
            "-spirv" => self.stated.api = Some(Api::Vulkan),
            "-enable-16bit-types" => self.stated.sixteen_bit = true,
            "-Zpr" => self.stated.row_major = true,
            "-Zpc" => self.stated.row_major = false,
            "-Gec" => self.stated.backward_compatible = true,
            "-Vd" | "-fcgl" => self.stated.skip_validation = true,
            "-fvk-use-gl-layout" => self.stated.vulkan_layout = VulkanLayout::Gl,
            "-fvk-use-dx-layout" => self.stated.vulkan_layout = VulkanLayout::Dx,
            "-fvk-use-scalar-layout" => self.stated.vulkan_layout = VulkanLayout::Scalar,
            "-fvk-b-shift" | "-fvk-t-shift" | "-fvk-s-shift" | "-fvk-u-shift" => {
                self.binding_shift(flags)?
            }
            flag if DXC_WITH_IGNORED_VALUE.contains(&flag) => drop(flags.rest.next()),
            _ => return self.dxc_flag_with_value(flags),
        }
        Ok(true)
    }

    fn dxc_flag_with_value(&mut self, flags: &mut Flags<'_>) -> Result<bool, FlagError> {
        if let Some((stage, model)) = flags.parsed("-T", "ps_6_6", parse_profile)? {
            self.stated.compiler = Some(Compiler::Dxc);
            (
                self.stated.stage,
                self.stated.library,
                self.stated.shader_model,
            ) = (stage, stage.is_none(), Some(model));
            self.stated.api = self.stated.api.or(Some(Api::Direct3D));
        } else if let Some(year) =
            flags.parsed("-HV", "2021", |year| year.replace('x', "9").parse().ok())?
        {
            self.stated.hlsl_version = Some(year);
        } else if let Some(environment) = flags.value("-fspv-target-env")? {
            self.environment(environment);
        } else if flags.current == "-E" && flags.rest.len() == 0 {
            return Err(FlagError::MissingValue("-E"));
        } else if let Some(entry) = flags.value("-E")? {
            self.stated.entry = Some(Name::new(entry));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn binding_shift(&mut self, flags: &mut Flags<'_>) -> Result<(), FlagError> {
        const FLAG: &str = "-fvk-*-shift";
        let letter = flags.current.chars().nth("-fvk-".len()).unwrap_or('b');
        let (by, space) = (flags.next_value(FLAG)?, flags.next_value(FLAG)?);
        let bad = |value: &str| FlagError::BadValue {
            flag: FLAG,
            value: value.into(),
            example: "100 all",
        };
        let space = if space == "all" {
            None
        } else {
            Some(space.parse().map_err(|_| bad(space))?)
        };
        self.stated.shifts.push(BindingShift {
            letter,
            by: by.parse().map_err(|_| bad(by))?,
            space,
        });
        Ok(())
    }

    fn glslang_flag(&mut self, flags: &mut Flags<'_>) -> Result<bool, FlagError> {
        let flag = flags.current;
        let versioned = |letter: &str| {
            flag.strip_prefix(letter)
                .is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let mut compiler = if flag.starts_with("-f") || flag.contains('=') {
            Compiler::Glslc
        } else {
            Compiler::Glslang
        };
        if versioned("-V") {
            self.stated.api = Some(Api::Vulkan);
        } else if versioned("-G") {
            self.stated.api = Some(Api::OpenGlSpirv);
        } else if ["-R", "--aml", "--amb"].contains(&flag)
            || flag.starts_with("--auto-map-")
            || flag.starts_with("-fauto-")
        {
            self.stated.relaxed_vulkan = true;
        } else if let Some(stage) = flags.parsed("-S", "frag", Stage::named)? {
            self.stated.stage = Some(stage);
        } else if let Some(stage) = flags.parsed("-fshader-stage", "fragment", Stage::named)? {
            self.stated.stage = Some(stage);
        } else if let Some(environment) = first_value(flags, &["--target-env", "--target-spv"])? {
            self.environment(environment);
        } else if let Some(text) = first_value(flags, &["-P", "--preamble-text", "--P"])? {
            self.prologue.text += &format!("{text}\n");
            compiler = Compiler::Glslang;
        } else {
            return Ok(false);
        }
        if self.stated.compiler != Some(Compiler::Glslc) {
            self.stated.compiler = Some(compiler);
        }
        Ok(true)
    }

    /// Reads `vulkan1.2`, `vulkan1.1spirv1.4`, `spirv1.5`, `spv1.5` or `opengl`.
    fn environment(&mut self, name: &str) {
        let version_after = |word: &str| Version::parse(name.split_once(word)?.1.get(..3)?);
        self.stated.vulkan = version_after("vulkan").or(self.stated.vulkan);
        self.stated.spirv = version_after("spirv")
            .or(version_after("spv"))
            .or(self.stated.spirv);
        if name.starts_with("opengl") {
            self.stated.api = Some(Api::OpenGlSpirv);
        } else if name.starts_with("vulkan") && self.stated.api != Some(Api::Direct3D) {
            self.stated.api = Some(Api::Vulkan);
        }
    }
}

fn first_value<'a>(
    flags: &mut Flags<'a>,
    spellings: &[&'static str],
) -> Result<Option<&'a str>, FlagError> {
    spellings
        .iter()
        .find_map(|flag| flags.value(flag).transpose())
        .transpose()
}

/// The stage is `None` for a library or an effect.
fn parse_profile(profile: &str) -> Option<(Option<Stage>, Version)> {
    let (kind, model) = profile.split_once('_')?;
    let stage = if ["lib", "fx", "rootsig"].contains(&kind) {
        None
    } else {
        Some(Stage::named(kind)?)
    };
    let model = if model == "6_x" {
        LATEST_SHADER_MODEL
    } else {
        Version::parse(model.split("_level").next()?)?
    };
    Some((stage, model))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<(Target, Option<Language>), FlagError> {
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
