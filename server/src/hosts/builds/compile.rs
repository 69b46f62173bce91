//! Makes out a compiler's command line.

use super::script::{Command, has_unknown};
use crate::dialect::{Api, Language, Stated, Target};
use crate::hosts::Permuted;

/// One run of a shader compiler.
#[derive(Debug)]
pub struct Compile {
    /// Counted from 1.
    pub line: u32,
    pub language: Language,
    /// Paths as they are written. See `as_pattern`.
    pub inputs: Vec<String>,
    pub folders: Vec<String>,
    pub defines: Vec<Define>,
    /// For each macro that it compiles with several values, all of them.
    pub permuted: Vec<Vec<Permuted>>,
    /// What its other flags say.
    pub stated: Stated,
    /// All of it could be followed, so what its flags rule out is really ruled out.
    pub is_whole: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Define {
    pub name: String,
    /// `None` if the build computes it.
    pub value: Option<String>,
}

/// A part of each program's name, and the language that it compiles.
const COMPILERS: &[(&str, Language)] = &[
    ("glslang", Language::Glsl),
    (GLSLC, Language::Glsl),
    ("dxc", Language::Hlsl),
    ("fxc", Language::Hlsl),
];
const GLSLC: &str = "glslc";
/// These may stand before a program.
const LAUNCHERS: &[&str] = &["call", "do", "then", "else", "exec", "time", "wine", "("];
/// The word after one of these says where to write.
const OUTPUT_FLAGS: &[&str] = &[
    "-o",
    "-Fo",
    "-Fc",
    "-Fd",
    "-Fe",
    "-Fh",
    "-Fi",
    "-Fre",
    "-Frs",
    "-Vn",
    "--vn",
    "--variable-name",
    "-MF",
    "-MT",
    "--depfile",
];
const FLAGS_WITH_VALUE: &[&str] = &["-T", "-E", "-S", "-e", "-HV", "--target-env"];

/// A quick test that spares most build files from being parsed.
pub(super) fn may_hold_one(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    COMPILERS.iter().any(|(name, _)| text.contains(name)) || text.contains("-t ")
}

impl Compile {
    /// A program that we do not know counts if it is given one of DXC's profiles, as a wrapper is.
    pub(super) fn of(command: &Command) -> Option<Compile> {
        let is_launcher = |word: &&String| LAUNCHERS.contains(&word.to_lowercase().as_str());
        let mut words = command.words.iter().skip_while(is_launcher);
        let path = words.next()?.to_lowercase();
        let program = path.rsplit(['/', '\\']).next()?;
        let compiler = COMPILERS.iter().find(|(name, _)| program.contains(name));
        let mut compile = Compile {
            line: command.line,
            language: compiler.map_or(Language::Hlsl, |&(_, language)| language),
            inputs: Vec::new(),
            folders: Vec::new(),
            defines: Vec::new(),
            permuted: Vec::new(),
            stated: Stated::default(),
            is_whole: compiler.is_some() && !command.is_unsure,
        };
        let takes_slashes = compile.language == Language::Hlsl;
        let arguments: Vec<String> = words
            .map(|word| {
                if takes_slashes {
                    with_dash(word)
                } else {
                    word.clone()
                }
            })
            .collect();
        let flags = compile.take_paths_and_defines(&arguments, program.contains("glslang"));
        compile.apply(&flags);
        if program.contains(GLSLC) {
            compile.stated.api.get_or_insert(Api::Vulkan);
        }
        let is_compiler =
            compiler.is_some() || compile.stated.shader_model.is_some() && program != "echo";
        (is_compiler && !compile.inputs.is_empty()).then_some(compile)
    }

    /// Returns the other flags.
    fn take_paths_and_defines(&mut self, arguments: &[String], is_glslang: bool) -> Vec<String> {
        let mut flags: Vec<String> = Vec::new();
        let mut words = arguments.iter();
        while let Some(word) = words.next() {
            let mut value_after = |flag: &str| match word.strip_prefix(flag)? {
                "" => words.next().cloned(),
                joined => Some(joined.to_owned()),
            };
            if is_glslang && word == "-D" {
                self.compile_hlsl_with_glslang();
            } else if let Some(definition) = value_after("-D") {
                self.define(&definition);
            } else if let Some(folder) = value_after("-I") {
                self.folders.push(folder);
            } else if OUTPUT_FLAGS.contains(&word.as_str()) {
                words.next();
            } else if word == "-x" && !is_glslang {
                if words.next().is_some_and(|language| language == "hlsl") {
                    self.compile_hlsl_with_glslang();
                }
            } else if FLAGS_WITH_VALUE.contains(&word.as_str()) {
                flags.push(word.clone());
                flags.extend(words.next().cloned());
            } else if word.starts_with(['-', '@']) {
                flags.push(word.clone());
            } else {
                // A word that is not known may as well be more flags.
                self.is_whole &= !has_unknown(word) || word.contains('.');
                self.inputs.push(word.clone());
            }
        }
        flags
    }

    /// Its rules for HLSL are not DXC's.
    fn compile_hlsl_with_glslang(&mut self) {
        self.language = Language::Hlsl;
        self.is_whole = false;
    }

    /// Of a set of permutations such as `{0,1}` it takes the first, in which `-` is no definition.
    fn define(&mut self, definition: &str) {
        let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
        let permutations = value
            .strip_prefix('{')
            .and_then(|rest| rest.strip_suffix('}'));
        let value = permutations
            .and_then(|all| all.split(',').next())
            .unwrap_or(value);
        if !crate::source::is_identifier(name) {
            self.is_whole = false;
            return;
        }
        if let Some(all) = permutations.filter(|all| !has_unknown(all)) {
            let permuted = |value: &str| Permuted {
                name: name.into(),
                value: (value != "-").then(|| value.into()),
            };
            self.permuted.push(all.split(',').map(permuted).collect());
        }
        if value != "-" {
            let value = (!has_unknown(value)).then(|| value.to_owned());
            self.defines.push(Define {
                name: name.into(),
                value,
            });
        }
    }

    fn apply(&mut self, flags: &[String]) {
        let is_unread =
            |flag: &String| has_unknown(flag) && !flag.starts_with("-F") || flag.starts_with('@');
        let mut target = Target::default();
        let is_understood = target.apply_flags(flags, "".as_ref()).is_ok();
        // DXC builds these libraries only without its validator, which is what holds a shader to its model.
        let is_unvalidated = |flag: &String| {
            ["-Vd", "lib_6_1", "lib_6_2"]
                .iter()
                .any(|end| flag.ends_with(end))
        };
        self.is_whole &=
            is_understood && !flags.iter().any(is_unread) && !flags.iter().any(is_unvalidated);
        // Which compiler it is stays open, so that a macro that we missed is no error.
        self.stated = Stated {
            compiler: None,
            ..target.stated
        };
    }
}

/// DXC and FXC take `/T` for `-T`.
fn with_dash(word: &str) -> String {
    match word.strip_prefix('/') {
        Some(flag) if !flag.contains('/') || flag.starts_with(['I', 'F']) => format!("-{flag}"),
        _ => word.into(),
    }
}
