//! What a host may ask about a shader, to tell whether it is its own.

use std::path::Path;

use super::strings::ShaderString;
use super::{Folders, Section, Suffixes};
use crate::dialect::Language;
use crate::preprocess::{Kind, LexedFile, RawToken, included_path};
use crate::source::Name;
use crate::unit::seems_to_declare;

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
    /// If it stands in a string of another language.
    pub string: Option<&'a ShaderString>,
    /// Which of the file's programs it is.
    pub section: Option<&'a Section>,
    pub folders: &'a dyn Folders,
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

    /// The word follows a type, as in `vec3 word` or `void word(`.
    pub(super) fn declares(&self, word: &str) -> bool {
        let name = Name::new(word);
        let is_declared = |pair: &[RawToken]| {
            pair[1].name == name && seems_to_declare(self.language, &pair[0], &pair[1])
        };
        self.file.tokens.windows(2).any(is_declared)
    }

    /// As a uniform or an input.
    pub(super) fn declares_global(&self, word: &str) -> bool {
        let is_its = |statement: &[RawToken]| {
            let is_global = statement
                .iter()
                .any(|token| ["uniform", "attribute", "in"].contains(&token.name.as_str()));
            let is_heading = statement.iter().any(|token| token.kind == Kind::OpenBrace);
            is_global && !is_heading && statement.iter().any(|token| token.name == word)
        };
        self.file
            .tokens
            .split(|token| token.kind == Kind::Semicolon)
            .any(is_its)
    }

    /// It has an `out` outside any brackets.
    pub(super) fn declares_output(&self) -> bool {
        let follows_no_bracket = |pair: &[RawToken]| {
            pair[1].name == "out" && !matches!(pair[0].kind, Kind::OpenParen | Kind::Comma)
        };
        self.file
            .tokens
            .first()
            .is_some_and(|first| first.name == "out")
            || self.file.tokens.windows(2).any(follows_no_bracket)
    }

    pub(super) fn has_function(&self, word: &str) -> bool {
        let name = Name::new(word);
        let is_heading = |three: &[RawToken]| {
            three[0].kind == Kind::Word && three[1].name == name && three[2].kind == Kind::OpenParen
        };
        self.file.tokens.windows(3).any(is_heading)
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
