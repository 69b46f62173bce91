//! Reads the user's own DXC, glslang or glslc flags, by the table in `data/flags.txt`.

mod error;
mod meanings;
mod read;
mod table;

use std::path::Path;

use self::error::Result;
pub use self::read::{Argument, read_flags};
use self::read::{Flag, likeliest_compiler};
pub use self::table::Meaning;
use super::{Api, Compiler, Language, Stated, Target};

/// What flags say besides the target.
#[derive(Debug, Default)]
pub struct Applied {
    pub language: Option<Language>,
    /// The flags that no compiler has.
    pub unknown: Vec<String>,
}

impl Target {
    /// Applies flags on top of what is set. Include folders are relative to `base`.
    pub fn apply_flags(&mut self, words: &[String], base: &Path) -> Result<Applied> {
        let mut applied = Applied::default();
        let mut flags: Vec<Flag<'_>> = Vec::new();
        for argument in read_flags(words, likeliest_compiler(words, self.stated.compiler))? {
            match argument {
                Argument::Flag(flag) => flags.push(flag),
                Argument::Unknown(word) => applied.unknown.push(word.into()),
                Argument::Other(_) => {}
            }
        }
        // glslang's `-e` only renames the function that `--sep` names.
        flags.sort_by_key(|flag| flag.row.meaning == Some(Meaning::SourceEntry));

        for flag in &flags {
            keep(flag, &mut self.stated);
            let Some(meaning) = flag.row.meaning else {
                continue;
            };
            flag.apply(meaning, self, base)?;
            if tells_compiler(flag) {
                note_compiler(flag, &mut self.stated, &mut applied);
            }
        }
        if self.stated.compiler == Some(Compiler::Glslc) {
            self.stated.api.get_or_insert(Api::Vulkan);
        }
        Ok(applied)
    }
}

/// The preprocessor's flags are alike in all of them.
fn tells_compiler(flag: &Flag<'_>) -> bool {
    let of_preprocessor = [
        Meaning::Define,
        Meaning::DefineOrHlsl,
        Meaning::Undefine,
        Meaning::Include,
    ];
    flag.chooses_hlsl()
        || flag
            .row
            .meaning
            .is_some_and(|meaning| !of_preprocessor.contains(&meaning))
}

fn note_compiler(flag: &Flag<'_>, stated: &mut Stated, applied: &mut Applied) {
    let compiler = flag.row.compiler;
    if compiler == Compiler::Dxc || flag.chooses_hlsl() {
        applied.language = Some(Language::Hlsl);
    }
    if compiler == Compiler::Dxc {
        return;
    }
    applied.language.get_or_insert(Language::Glsl);
    // One flag in glslc's form settles it.
    if stated.compiler != Some(Compiler::Glslc) {
        stated.compiler = Some(compiler);
    }
}

/// A workspace's flags must not make the compiler read or write a file, so only plain values are kept.
fn keep(flag: &Flag<'_>, stated: &mut Stated) {
    let is_plain = |value: &&str| {
        value
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "_-,=:;.".contains(letter))
    };
    let is_flag = |word: &String| word.starts_with('-');
    if !flag.row.is_kept || !flag.values.iter().all(is_plain) || flag.words[1..].iter().any(is_flag)
    {
        return;
    }
    let mut words = flag.words.to_vec();
    words[0].replace_range(..1, "-");
    stated.kept_flags.push((flag.row.compiler, words));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialect::{Stage, Version};
    use crate::source::Name;

    fn parse(line: &str) -> Result<(Target, Option<Language>)> {
        let mut target = Target::default();
        let words: Vec<String> = line.split_whitespace().map(String::from).collect();
        target
            .apply_flags(&words, Path::new("base"))
            .map(|applied| (target, applied.language))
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

    fn stated(line: &str) -> Stated {
        parse(line).unwrap().0.stated
    }

    #[test]
    fn dxc_takes_slashes_for_dashes() {
        assert_eq!(
            parse("/T ps_6_0 /DA=2 /E go /I/usr/inc /Data/a.hlsl"),
            parse("-T ps_6_0 -DA=2 -E go -I/usr/inc")
        );
    }

    #[test]
    fn one_letter_means_what_its_compiler_says() {
        assert_eq!(stated("-S frag").stage, Some(Stage::Fragment));
        assert_eq!(stated("-S -fshader-stage=vert").stage, Some(Stage::Vertex));
        assert_eq!(
            parse("-E -fshader-stage=vert").unwrap().1,
            Some(Language::Glsl)
        );
        assert_eq!(stated("-E -fshader-stage=vert").entry, None);
        assert_eq!(stated("-E go").entry, Some(Name::new("go")));
    }

    #[test]
    fn glslang_and_glslc_compile_hlsl_too() {
        for line in [
            "-D -V -S frag --sep go -e main",
            "-x hlsl -fshader-stage=frag -fentry-point=go",
        ] {
            let (target, language) = parse(line).unwrap();
            assert_eq!(
                (language, target.stated.api),
                (Some(Language::Hlsl), Some(Api::Vulkan))
            );
            assert_eq!(
                (target.stated.entry, target.prologue.text.as_str()),
                (Some(Name::new("go")), "")
            );
        }
        assert_eq!(parse("-V -D A=1").unwrap().0.prologue.text, "#define A 1\n");
    }

    #[test]
    fn each_relaxation_is_its_own() {
        let relaxations = |line| {
            let stated = stated(line);
            (
                stated.relaxed_vulkan,
                stated.maps_bindings,
                stated.maps_locations,
            )
        };
        assert_eq!(
            relaxations("--client vulkan100 --amb"),
            (false, true, false)
        );
        assert_eq!(relaxations("-V -R --aml"), (true, false, true));
        assert_eq!(stated("--client vulkan100").api, Some(Api::Vulkan));
        assert_eq!(
            stated("-std=310es").glsl_version,
            stated("--glsl-version 310es").glsl_version
        );
    }

    #[test]
    fn only_a_flag_of_no_compiler_is_unknown() {
        let words = [
            "-T",
            "ps_6_0",
            "-Zi",
            "-sprv",
            "-Wno-conversion",
            "-Fo",
            "-out",
        ]
        .map(String::from);
        let applied = Target::default()
            .apply_flags(&words, Path::new(""))
            .unwrap();
        assert_eq!(applied.unknown, ["-sprv"]);
    }

    #[test]
    fn a_value_that_could_name_a_file_is_not_kept() {
        assert_eq!(stated("-T ps_6_0 -O1 -denorm ftz").kept_flags.len(), 2);
        assert!(
            stated("-T ps_6_0 -denorm @secrets -exports ../x -external evil.so")
                .kept_flags
                .is_empty()
        );
    }

    #[test]
    fn no_flag_stands_twice() {
        for row in table::ROWS.iter() {
            assert!(
                std::ptr::eq(table::find(row.compiler, row.name).unwrap(), row),
                "{}",
                row.name
            );
        }
    }
}
