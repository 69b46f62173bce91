//! Minecraft's shader packs, as Iris and OptiFine load them.

use std::path::Path;

use super::{Folders, Host, Include, Mapping, Permuted, Shader};
use crate::dialect::{Language, Target};
use crate::hosts::shader::has_suffix;
use crate::preprocess::{LexedFile, RawToken};
use crate::source::{Doubts, Name};
use crate::unit::Unit;

const MACROS: &str = include_str!("../../data/hosts/minecraft.glsl");

const PROPERTIES: &str = "shaders.properties";

/// A pack's root has one of these.
const ROOT_FILES: &[&str] = &[
    PROPERTIES,
    "block.properties",
    "final.fsh",
    "composite.fsh",
    "gbuffers_basic.vsh",
    "gbuffers_terrain.vsh",
];
/// Other mods add declarations to the programs whose names start so.
const MODS_PROGRAMS: &[&str] = &["dh_", "clrwl_", "voxy_", "shadow_voxels", "gbuffers_voxels"];
/// Of the other values of an option, so many are tried.
const MOST_VALUES: usize = 2;

pub(super) struct Minecraft;

impl Host for Minecraft {
    fn language(&self) -> Language {
        Language::Glsl
    }

    /// Its programs have the suffixes of stages.
    fn only_includes(&self, file: &Path, folders: &dyn Folders) -> bool {
        has_suffix(file, "glsl") && root_of(file, folders).is_some()
    }

    fn adapt(&self, shader: &Shader<'_>, target: &mut Target) -> Option<&'static str> {
        let root = root_of(&shader.file.path, shader.folders)?;
        target.prologue.text.insert_str(0, MACROS);
        target.host.doubts |= Doubts::HOST_MACROS;
        let name = shader.file.path.file_stem()?.to_string_lossy();
        // One that runs only with some options need not compile without them.
        let is_optional = || {
            shader
                .folders
                .text(&root.join(PROPERTIES))
                .is_some_and(|text| text.contains(&format!("{name}.enabled")))
        };
        if MODS_PROGRAMS.iter().any(|start| name.starts_with(start)) || is_optional() {
            target.host.doubts |= Doubts::UNSEEN_INCLUDER;
        }
        Some(
            "It is in a Minecraft pack: the macros are those of Iris, and includes start at `shaders`.",
        )
    }

    fn permutations(&self, unit: &Unit) -> Vec<Vec<Permuted>> {
        if !unit.target().prologue.text.contains(MACROS) {
            return Vec::new();
        }
        let mut options: Vec<PackOption<'_>> =
            unit.files().flat_map(|file| options_in(file)).collect();
        options.retain(|option| unit.files().any(|file| file.tests(option.name)));
        let permutation = |position: usize| {
            options
                .iter()
                .filter_map(|option| option.with(position))
                .collect()
        };
        (0..MOST_VALUES).map(permutation).collect()
    }

    fn map<'a>(&self, include: &Include<'a>, folders: &dyn Folders) -> Option<Mapping<'a>> {
        let rest = include.path.strip_prefix('/')?;
        Some(Mapping::Under {
            folder: root_of(include.from, folders)?.into(),
            rest,
        })
    }
}

fn root_of<'a>(file: &'a Path, folders: &dyn Folders) -> Option<&'a Path> {
    let mut candidates = file
        .ancestors()
        .filter(|folder| folder.ends_with("shaders"));
    candidates.find(|folder| {
        ROOT_FILES
            .iter()
            .any(|name| folders.is_file(&folder.join(name)))
    })
}

/// A macro that the player sets in the pack's menu.
struct PackOption<'a> {
    name: Name,
    /// Those that it does not have already.
    values: Vec<&'a str>,
}

impl PackOption<'_> {
    fn with(&self, position: usize) -> Option<Permuted> {
        let value = Some((*self.values.get(position)?).to_owned());
        Some(Permuted {
            name: self.name.to_string(),
            value,
            is_pinned: true,
        })
    }
}

/// `#define QUALITY 1 // [1 2 3]`, and `//#define BLOOM`.
fn options_in(file: &LexedFile) -> Vec<PackOption<'_>> {
    let mut options = Vec::new();
    for comment in file.comments.iter().filter(|_| !file.is_built_in()) {
        let text = &file.text[comment.start as usize..comment.end as usize];
        let line = file.line_start(file.line_of(comment.start)) as usize..comment.start as usize;
        options.extend(match file.tokens_in(line) {
            [] => switched_off(text),
            [hash, define, name, value] if hash.starts_directive() && define.name == "define" => {
                listed(name, file.text_of(value), text)
            }
            _ => None,
        });
    }
    options
}

fn switched_off(comment: &str) -> Option<PackOption<'_>> {
    let directive = comment
        .strip_prefix("//")?
        .trim_start()
        .strip_prefix("#define ")?;
    let mut words = directive.split("//").next()?.split_whitespace();
    let name = Name::new(words.next()?);
    words.next().is_none().then(|| PackOption {
        name,
        values: vec![""],
    })
}

fn listed<'a>(name: &RawToken, current: &str, comment: &'a str) -> Option<PackOption<'a>> {
    let (list, _) = comment.split_once('[')?.1.split_once(']')?;
    let mut values: Vec<&str> = list.split_whitespace().collect();
    values.retain(|&value| value != current);
    Some(PackOption {
        name: name.name,
        values,
    })
}

#[cfg(test)]
mod tests {
    use crate::fixture::{CLEAN, Fixture};

    fn pack(statements: &str) -> Fixture {
        Fixture::new(&format!(
            "//- shaders/world0/final.fsh\n#version 330\n#include \"/lib/settings.glsl\"\nout vec4 colour;
#if QUALITY == 1\nfloat gain = MC_HAND_DEPTH;\n#endif\nvoid main() {{\n{statements}\n}}
//- shaders/lib/settings.glsl\n#define QUALITY 1 // [1 2]\n//#define BLOOM\n#define A 1 // [1 2]\n#define B 1 // [1 2]\n#if A + B + defined(BLOOM)\n#endif
//- other/lib/settings.glsl\n#error the wrong one\n//- shaders/shaders.properties\n"
        ))
    }

    fn in_other_settings(statements: &str) -> Vec<String> {
        let pack = pack(statements);
        assert_eq!(pack.problems(), CLEAN);
        let analysis = pack.analyze();
        let found = pack.project.branch_findings(&analysis, &|| false).unwrap();
        found
            .iter()
            .map(|placed| placed.diagnostic.message.clone())
            .collect()
    }

    #[test]
    fn each_option_is_a_switch() {
        assert_eq!(
            in_other_settings("colour = vec4(MC_RENDER_STAGE_SKY);"),
            CLEAN
        );
        assert_eq!(
            in_other_settings("colour = vec4(gain);"),
            ["unknown name `gain`, when QUALITY is 2"]
        );
    }
}
