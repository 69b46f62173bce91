//! Which of the build's commands compile which shader, and what to take from them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use globset::GlobBuilder;
use rustc_hash::FxHashMap;

use super::disk::normalized;
use super::file_names::is_shader_path;
use super::index::shared_depth;
use super::open_macros::{Assumed, Reason};
use super::settings::Settings;
use super::survey::Source;
use super::{Index, Project};
use crate::dialect::{Language, Stated, Target};
use crate::hosts::Permuted;
use crate::hosts::builds::{self, Compile, Define, as_pattern};
use crate::preprocess::LexedFile;
use crate::rules::listed;
use crate::source::Name;

/// How far above a script its paths may start, where that is not known.
const MOST_FOLDERS_UP: usize = 6;

pub(super) struct Built {
    pub compile: Compile,
    pub source: Source,
    folders: Vec<PathBuf>,
}

/// How surely a command is for a shader, from the surest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Named,
    /// A part of the path is not known, or it starts from another folder than the script's.
    Likely,
    /// It compiles whatever it is given, and the shader lies nearby.
    Loose,
}

#[derive(Default)]
pub(super) struct Builds {
    by_shader: FxHashMap<PathBuf, Vec<(Match, Arc<Built>)>>,
    /// The commands that define each macro.
    by_macro: FxHashMap<String, Vec<Arc<Built>>>,
}

impl Builds {
    pub fn is_empty(&self) -> bool {
        self.by_shader.is_empty() && self.by_macro.is_empty()
    }

    pub fn add(&mut self, index: &Index, script: &Path, text: &str) {
        let compiles = builds::kind_of(script)
            .map(|kind| kind.read(text))
            .unwrap_or_default();
        let file: Arc<Path> = script.into();
        let mut known_inputs: FxHashMap<String, (Match, Vec<&Path>)> = FxHashMap::default();
        for compile in compiles {
            let built = Arc::new(Built {
                source: Source {
                    file: file.clone(),
                    line: compile.line,
                },
                folders: compile
                    .folders
                    .iter()
                    .filter_map(|folder| find_folder(script, folder))
                    .collect(),
                compile,
            });
            let mut found: Vec<(Match, &Path)> = Vec::new();
            for input in &built.compile.inputs {
                let (how, shaders) = known_inputs
                    .entry(input.clone())
                    .or_insert_with(|| find_shaders(index, script, input));
                found.extend(shaders.iter().map(|&shader| (*how, shader)));
            }
            // Beside a shader's name, a word that is not known is more flags.
            let names_any = found.iter().any(|&(how, _)| how != Match::Loose);
            for (how, shader) in found
                .into_iter()
                .filter(|&(how, _)| how != Match::Loose || !names_any)
            {
                self.by_shader
                    .entry(shader.into())
                    .or_default()
                    .push((how, built.clone()));
            }
            for define in &built.compile.defines {
                self.by_macro
                    .entry(define.name.clone())
                    .or_default()
                    .push(built.clone());
            }
        }
    }

    /// The definition in the command that lies nearest to the shader.
    pub fn definition_of(&self, name: &str, shader: &Path) -> Option<(&Define, &Source)> {
        let all = self.by_macro.get(name)?.iter().rev();
        let nearest = all.max_by_key(|built| shared_depth(&built.source.file, shader))?;
        let define = nearest
            .compile
            .defines
            .iter()
            .find(|define| define.name == name)?;
        Some((define, &nearest.source))
    }

    /// The language of the command that names the shader.
    pub fn language_of(&self, shader: &Path) -> Option<Language> {
        let (_, built) = self
            .by_shader
            .get(shader)?
            .iter()
            .find(|(how, _)| *how == Match::Named)?;
        Some(built.compile.language)
    }

    /// How else than in the first way the commands that name the shader compile it: enough to give each macro each value.
    pub fn others_for(
        &self,
        shader: &Path,
        language: Language,
    ) -> Vec<(Vec<Permuted>, Option<Source>)> {
        let Some((Match::Named, commands)) = self.commands_for(shader, language) else {
            return Vec::new();
        };
        let mut all = Vec::new();
        for built in &commands {
            let Compile {
                defines, permuted, ..
            } = &built.compile;
            // A value that the build computes would be a guess.
            if defines.iter().any(|define| define.value.is_none()) {
                continue;
            }
            let undefined = commands[0]
                .compile
                .defines
                .iter()
                .map(|define| (define, None));
            let defined = defines.iter().map(|define| (define, define.value.clone()));
            let own: Vec<Permuted> = undefined
                .chain(defined)
                .map(|(define, value)| Permuted {
                    is_pinned: false,
                    name: define.name.clone(),
                    value,
                })
                .collect();
            for position in 0..permuted.iter().map(Vec::len).max().unwrap_or(1) {
                let chosen = permuted.iter().filter_map(|values| values.get(position));
                all.push((
                    own.iter().chain(chosen).cloned().collect(),
                    Some(built.source.clone()),
                ));
            }
        }
        all
    }

    /// Those that are surest to be for it.
    fn commands_for(&self, shader: &Path, language: Language) -> Option<(Match, Vec<&Built>)> {
        let all = self
            .by_shader
            .get(shader)?
            .iter()
            .filter(|(_, built)| built.compile.language == language);
        let surest = all.clone().map(|&(how, _)| how).min()?;
        Some((
            surest,
            all.filter(|(how, _)| *how == surest)
                .map(|(_, built)| &**built)
                .collect(),
        ))
    }
}

/// The script's own folder first.
fn bases(script: &Path) -> impl Iterator<Item = &Path> {
    script.ancestors().skip(1).take(MOST_FOLDERS_UP)
}

fn without_unknown_start(pattern: &str) -> &str {
    pattern.strip_prefix("*/").unwrap_or(pattern)
}

fn find_folder(script: &Path, written: &str) -> Option<PathBuf> {
    let pattern = as_pattern(written);
    let mut tried =
        bases(script).map(|base| normalized(&base.join(without_unknown_start(&pattern))));
    tried.find(|folder| folder.is_dir())
}

fn find_shaders<'a>(index: &'a Index, script: &Path, input: &str) -> (Match, Vec<&'a Path>) {
    let pattern = as_pattern(input);
    let is_known = pattern == input.replace('\\', "/");
    let is_any_file = !is_known && without_unknown_start(&pattern).trim_start_matches("./") == "*";
    let rest = match is_known {
        true => &pattern,
        false if is_any_file => "**/*",
        false => without_unknown_start(&pattern),
    };
    for (levels_up, base) in bases(script).enumerate() {
        let shaders = shaders_at(index, &normalized(&base.join(rest)));
        let how = match (is_any_file, is_known && levels_up == 0) {
            (true, _) => Match::Loose,
            (_, true) => Match::Named,
            _ => Match::Likely,
        };
        if !shaders.is_empty() {
            return (how, shaders);
        }
    }
    (Match::Likely, Vec::from_iter(index.by_ending(rest, script)))
}

fn shaders_at<'a>(index: &'a Index, pattern: &Path) -> Vec<&'a Path> {
    let is_literal = |folder: &&Path| !folder.to_string_lossy().contains('*');
    let folder = pattern.ancestors().find(is_literal).unwrap_or(pattern);
    if folder == pattern {
        return Vec::from_iter(index.place_of(pattern).map(|place| index.path(place)));
    }
    let rest = pattern
        .strip_prefix(folder)
        .unwrap_or(pattern)
        .to_string_lossy();
    let Ok(glob) = GlobBuilder::new(&rest)
        .literal_separator(true)
        .case_insensitive(true)
        .build()
    else {
        return Vec::new();
    };
    let matcher = glob.compile_matcher();
    let is_matched = |path: &&Path| {
        path.strip_prefix(folder)
            .is_ok_and(|inside| matcher.is_match(inside))
    };
    index
        .paths()
        .filter(is_matched)
        .filter(|path| is_shader_path(path))
        .collect()
}

/// What was taken from the build.
#[derive(Default)]
pub(super) struct Followed {
    pub sentences: Vec<String>,
    pub macros: Vec<Assumed>,
}

impl Project {
    /// `None` where the user has given a compiler's flags, or while an editor's workspace is still being read.
    pub(super) fn builds_for(&self, settings: &Settings) -> Option<Arc<Builds>> {
        if settings.target.stated.compiler.is_some() {
            return None;
        }
        Some(self.index()?.builds())
    }

    /// Adds what the build says and the user has not.
    pub(super) fn follow_build(
        &self,
        builds: &Builds,
        file: &LexedFile,
        settings: &Settings,
        target: &mut Target,
    ) -> Followed {
        let mut followed = Followed::default();
        let Some((how, commands)) = builds.commands_for(&file.path, target.language) else {
            return followed;
        };
        for built in first_of_each_script(&commands, how) {
            let mut taken: Vec<String> = Vec::new();
            for define in &built.compile.defines {
                let name = Name::new(&define.name);
                let is_in_all = how != Match::Loose
                    || commands
                        .iter()
                        .all(|other| other.compile.defines.contains(define));
                let is_free = !settings.stated_macros.contains(&name)
                    && !followed.macros.iter().any(|known| known.name == name);
                if is_in_all && is_free && (how == Match::Named || !defines_itself(file, name)) {
                    target.assume_macro(name, define.value.as_deref());
                    followed.macros.push(Assumed {
                        name,
                        value: define.value.clone(),
                        reason: Reason::InBuild,
                        source: built.source.clone(),
                    });
                    taken.push(format!("`{name}`"));
                }
            }
            target
                .stated
                .include_folders
                .extend_from_slice(&built.folders);
            taken.extend(
                built
                    .folders
                    .iter()
                    .map(|folder| format!("the folder `{}`", self.display(folder))),
            );
            if how == Match::Named && commands.len() == 1 && restrict(target, &built.compile) {
                taken.push("the target".into());
            }
            if !taken.is_empty() {
                let source = self.display_source(&built.source);
                followed.sentences.push(format!(
                    "From the build at {source}: {}.",
                    listed(taken, "and")
                ));
            }
        }
        followed
    }
}

/// Two commands are two configurations. But if the shader is not named, any of several scripts may be its own.
fn first_of_each_script<'a>(commands: &[&'a Built], how: Match) -> Vec<&'a Built> {
    let mut firsts = commands.to_vec();
    firsts.dedup_by_key(|built| built.source.file.clone());
    if how == Match::Named {
        firsts.truncate(1);
    }
    firsts
}

/// Without a test of the name, so that a second definition would be a mistake.
fn defines_itself(file: &LexedFile, name: Name) -> bool {
    let mut with_name = file
        .directives()
        .filter(|line| line.iter().any(|word| word.name == name));
    with_name
        .next()
        .is_some_and(|first| first[0].name == "define")
}

/// Only if all of the command was followed, and the user has said nothing of the target. Returns whether it did.
fn restrict(target: &mut Target, compile: &Compile) -> bool {
    let include_folders = target.stated.include_folders.clone();
    let unstated = Stated {
        include_folders: include_folders.clone(),
        ..Stated::default()
    };
    if !compile.is_whole || target.stated != unstated || compile.stated == Stated::default() {
        return false;
    }
    target.stated = Stated {
        include_folders,
        ..compile.stated.clone()
    };
    true
}
