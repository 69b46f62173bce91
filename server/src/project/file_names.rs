//! What a file's name says: its language, its stage, and whether it is a header.

use std::path::Path;
use std::sync::LazyLock;

use crate::dialect::{Language, STAGES, Stage};
use crate::hosts::{self, Embedding};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Suffix {
    Source(Language),
    Header(Language),
    /// It names the stage, and usually means GLSL.
    Stage(Stage),
    /// It may as well be C++.
    Shared,
    Embedding(&'static Embedding),
    Assembly,
}

/// The suffixes that belong to no host and no stage.
const GENERAL_SUFFIXES: &[(Suffix, &[&str])] = &[
    (Suffix::Source(Language::Hlsl), &["hlsl", "fx"]),
    (Suffix::Header(Language::Hlsl), &["hlsli", "fxh", "hlslinc"]),
    (Suffix::Source(Language::Glsl), &["glsl"]),
    (
        Suffix::Header(Language::Glsl),
        &["glslh", "glsli", "glslinc"],
    ),
    (Suffix::Shared, &["h", "inc", "inl"]),
    (Suffix::Assembly, &["spvasm"]),
];

static ALL_SUFFIXES: LazyLock<Vec<(&str, Suffix)>> = LazyLock::new(|| {
    let mut all = Vec::new();
    let mut add = |meaning: Suffix, suffixes: &[&'static str]| {
        all.extend(suffixes.iter().map(|&suffix| (suffix, meaning)));
    };
    for &(meaning, suffixes) in GENERAL_SUFFIXES {
        add(meaning, suffixes);
    }
    for host in hosts::ALL {
        add(Suffix::Source(host.language()), host.suffixes().sources);
        add(Suffix::Header(host.language()), host.suffixes().headers);
    }
    for embedding in hosts::embeddings() {
        add(Suffix::Embedding(embedding), &[embedding.suffix]);
    }
    for row in STAGES {
        add(Suffix::Stage(row.stage), row.file_suffixes);
    }
    all
});

/// Every suffix that a shader or a header may have.
pub fn suffixes() -> impl Iterator<Item = &'static str> {
    ALL_SUFFIXES.iter().map(|&(suffix, _)| suffix)
}

pub(super) fn suffix_of(path: &Path) -> Option<Suffix> {
    let written = path.extension()?;
    let (_, meaning) = ALL_SUFFIXES
        .iter()
        .find(|(suffix, _)| written.eq_ignore_ascii_case(suffix))?;
    Some(*meaning)
}

/// Whether its name says that it is a shader. A `.h` file is only one if a shader includes it.
pub fn is_shader_path(path: &Path) -> bool {
    suffix_of(path).is_some_and(|suffix| suffix != Suffix::Shared)
}

pub fn may_be_cpp(path: &Path) -> bool {
    suffix_of(path) == Some(Suffix::Shared)
}

pub(super) fn has_header_suffix(path: &Path) -> bool {
    matches!(suffix_of(path), Some(Suffix::Header(_) | Suffix::Shared))
}

pub(super) fn language_of_suffix(path: &Path) -> Option<Language> {
    match suffix_of(path)? {
        Suffix::Source(language) | Suffix::Header(language) => Some(language),
        _ => None,
    }
}

fn stage_of_last_suffix(path: &Path) -> Option<Stage> {
    match suffix_of(path)? {
        Suffix::Stage(stage) => Some(stage),
        _ => None,
    }
}

/// `x.vert`, `x.vert.glsl`
pub(super) fn stage_of_suffix(path: &Path) -> Option<Stage> {
    stage_of_last_suffix(path).or_else(|| stage_of_last_suffix(Path::new(path.file_stem()?)))
}

/// `DefaultPS.hlsl`, `blit_ps.hlsl`, `x.vert.glsl`, `FillCS_8.hlsl`
pub(super) fn stage_in_name(path: &Path) -> Option<Stage> {
    let mut words = path.file_name()?.to_str()?.rsplit(['.', '_', '-']);
    words
        .find_map(stage_in_word)
        .or_else(|| stage_of_last_suffix(path))
}

fn stage_in_word(word: &str) -> Option<Stage> {
    let word = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    if let Some(stage) = Stage::named(word)
        && !is_everyday_word(word, stage)
    {
        return Some(stage);
    }
    let last_two = word.get(word.len().saturating_sub(2)..)?;
    if !last_two.bytes().all(|letter| letter.is_ascii_uppercase()) {
        return None;
    }
    Stage::named(last_two)
}

fn is_everyday_word(word: &str, stage: Stage) -> bool {
    let mut everyday_words = stage.row().everyday_words.iter();
    everyday_words.any(|everyday| word.eq_ignore_ascii_case(everyday))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_suffix_has_two_meanings() {
        for suffix in suffixes() {
            let count = suffixes().filter(|&other| other == suffix).count();
            assert_eq!(count, 1, "{suffix}");
        }
    }

    #[test]
    fn a_name_gives_the_stage_unless_its_word_is_an_everyday_one() {
        let cases = [
            ("DefaultPS.hlsl", Some(Stage::Fragment)),
            ("blit_vs2.hlsl", Some(Stage::Vertex)),
            ("FillCS_8.hlsl", Some(Stage::Compute)),
            ("grass_MS.hlsl", Some(Stage::Mesh)),
            ("grass.mesh", Some(Stage::Mesh)),
            ("grass_mesh.hlsl", None),
            ("resolve_ms.hlsl", None),
            ("maps.hlsl", None),
            ("a.node", None),
        ];
        for (name, stage) in cases {
            assert_eq!(stage_in_name(Path::new(name)), stage, "{name}");
        }
    }
}
