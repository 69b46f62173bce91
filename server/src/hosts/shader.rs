//! What a host may ask about a shader, to tell whether it is its own.

use std::path::Path;

use super::Suffixes;
use crate::dialect::Language;
use crate::preprocess::{LexedFile, included_path};
use crate::source::Name;

/// Every answer takes in all branches, since no macro is known yet.
#[derive(Clone, Copy)]
pub struct Shader<'a> {
    /// The whole file, or the text of one of its programs.
    pub file: &'a LexedFile,
    pub language: Language,
    /// The whole file has a `#version`.
    pub has_version: bool,
    /// The user or the file's name has settled the stage.
    pub has_stage: bool,
}

pub(super) fn has_suffix(path: &Path, suffix: &str) -> bool {
    path.extension()
        .is_some_and(|written| written.eq_ignore_ascii_case(suffix))
}

impl Shader<'_> {
    pub(super) fn has_suffix_among(&self, suffixes: Suffixes) -> bool {
        let embedding = suffixes.embedding.map(|embedding| &embedding.suffix);
        let plain = suffixes.sources.iter().chain(suffixes.headers);
        plain
            .chain(embedding)
            .any(|suffix| has_suffix(&self.file.path, suffix))
    }

    pub(super) fn uses(&self, word: &str) -> bool {
        let name = Name::new(word);
        self.file.tokens.iter().any(|token| token.name == name)
    }

    pub(super) fn uses_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.uses(word))
    }

    /// `#directive word`
    pub(super) fn has_directive(&self, directive: &str, word: &str) -> bool {
        self.file.directives().any(|line| match line {
            [first, second, ..] => first.name == directive && second.name == word,
            _ => false,
        })
    }

    pub(super) fn included_paths(&self) -> impl Iterator<Item = &str> {
        self.file
            .directives()
            .filter_map(|line| included_path(self.file, line))
            .map(|(path, ..)| path)
    }
}
