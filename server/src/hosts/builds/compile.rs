//! Makes out a compiler's command line.

use super::script::{Command, has_unknown};
use crate::dialect::{Compiler, FlagArgument, FlagMeaning, Language, Stated, Target, read_flags};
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
        let tool = match compile.language {
            Language::Hlsl => Compiler::Dxc,
            Language::Glsl if program.contains(GLSLC) => Compiler::Glslc,
            Language::Glsl => Compiler::Glslang,
        };
        let words: Vec<String> = words.cloned().collect();
        let flags = compile.take_paths_and_defines(read_flags(&words, tool).ok()?);
        compile.apply(&flags, tool);
        let is_compiler =
            compiler.is_some() || compile.stated.shader_model.is_some() && program != "echo";
        (is_compiler && !compile.inputs.is_empty()).then_some(compile)
    }

    /// Returns the other flags.
    fn take_paths_and_defines(&mut self, arguments: Vec<FlagArgument<'_>>) -> Vec<String> {
        let mut flags: Vec<String> = Vec::new();
        for argument in arguments {
            match argument {
                FlagArgument::Flag(flag) => match flag.row.meaning {
                    _ if flag.chooses_hlsl() => self.compile_hlsl_with_glslang(),
                    Some(FlagMeaning::Define | FlagMeaning::DefineOrHlsl) => {
                        self.define(flag.value())
                    }
                    Some(FlagMeaning::Include) => self.folders.push(flag.value().into()),
                    Some(_) => flags.extend_from_slice(flag.words),
                    None => {}
                },
                FlagArgument::Unknown(word) => self.is_whole &= !has_unknown(word),
                FlagArgument::Other(word) if word.starts_with('@') => self.is_whole = false,
                FlagArgument::Other(word) => {
                    // A word that is not known may as well be more flags.
                    self.is_whole &= !has_unknown(word) || word.contains('.');
                    self.inputs.push(word.into());
                }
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
                is_pinned: false,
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

    fn apply(&mut self, flags: &[String], tool: Compiler) {
        let mut target = Target::default();
        target.stated.compiler = Some(tool);
        let is_understood = target.apply_flags(flags, "".as_ref()).is_ok();
        // DXC builds these libraries only without its validator, which is what holds a shader to its model.
        let is_unvalidated = |flag: &String| {
            ["-Vd", "lib_6_1", "lib_6_2"]
                .iter()
                .any(|end| flag.ends_with(end))
        };
        self.is_whole &= is_understood
            && !flags.iter().any(|flag| has_unknown(flag))
            && !flags.iter().any(is_unvalidated);
        // Which compiler it is stays open, so that a macro that we missed is no error.
        self.stated = Stated {
            compiler: None,
            ..target.stated
        };
    }
}
