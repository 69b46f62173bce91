//! What a file is, from its name and its evidence: language, stage, API, and whether it stands alone.

use std::path::Path;

use super::evidence::{Evidence, StageWord};
use super::file_names::{Suffix, stage_in_name, stage_of_suffix, suffix_of};
use crate::dialect::{Api, Dialect, Feature, Language, Stage, Target};
use crate::hosts;
use crate::preprocess::LexedFile;
use crate::project::disk::Disk;

/// A conclusion, and the words that may follow "because".
pub(super) struct Inferred<T> {
    pub value: T,
    pub reason: String,
}

impl<T> Inferred<T> {
    pub fn new(value: T, reason: impl Into<String>) -> Inferred<T> {
        let reason = reason.into();
        Inferred { value, reason }
    }
}

impl Evidence {
    /// `hint` is what the editor calls the file. Unless the suffix explains it, the user chose it.
    pub fn language(&self, path: &Path, hint: Option<Language>) -> Inferred<Language> {
        if self.has_version {
            return Inferred::new(Language::Glsl, "it has `#version`");
        }
        let suffix = suffix_of(path);
        match suffix {
            Some(Suffix::Embedding(embedding)) => {
                let reason = format!("it is a {} file", embedding.name);
                return Inferred::new(embedding.language, reason);
            }
            _ if hint.is_some() && hint != suffix.and_then(usual_language) => {
                return Inferred::new(hint.unwrap_or_default(), "it is opened as that");
            }
            Some(Suffix::Source(language) | Suffix::Header(language))
                if !self.contradicts(language) =>
            {
                return Inferred::new(language, "of its suffix");
            }
            _ => {}
        }
        for language in Language::BOTH {
            if self.words_of(language) > self.words_of(language.other()) {
                return Inferred::new(language, "of the types that it uses");
            }
        }
        if let Some(language) = self.included_language {
            return Inferred::new(language, "of what it includes");
        }
        if let Some(Suffix::Stage(_)) = suffix {
            return Inferred::new(Language::Glsl, "of its suffix");
        }
        Inferred::new(hint.unwrap_or_default(), "nothing says otherwise")
    }

    fn words_of(&self, language: Language) -> usize {
        language.pick(self.hlsl_words, self.glsl_words)
    }

    /// Words of both do not: a header may map one language's types to the other's.
    fn contradicts(&self, language: Language) -> bool {
        self.words_of(language) == 0 && self.words_of(language.other()) > 0
    }

    pub fn is_header(&self, file: &LexedFile) -> bool {
        match suffix_of(&file.path) {
            _ if file.is_of_host => false,
            Some(Suffix::Header(_) | Suffix::Shared) => true,
            Some(Suffix::Embedding(_)) => false,
            _ if !self.shows_a_whole_shader(file) => true,
            _ => !self.has_version && hosts::is_only_included(&file.path, &Disk),
        }
    }

    fn shows_a_whole_shader(&self, file: &LexedFile) -> bool {
        if self.has_version || self.has_entry_point || writes_a_render_target(file) {
            return true;
        }
        stage_in_name(&file.path).is_some()
            && (self.glsl_words == 0 || only_sets_macros_and_includes(file))
    }

    /// Fills in the stage and the API where the flags have not. Returns what was assumed, and why.
    pub fn complete(&self, path: &Path, target: &mut Target) -> Vec<String> {
        let mut assumptions = Vec::new();
        let lacks_stage = target.stated.stage.is_none() && !target.stated.library;
        if lacks_stage && let Some(assumption) = self.complete_stage(path, target) {
            assumptions.push(assumption);
        }
        if target.stated.api.is_none() {
            assumptions.push(self.complete_api(target));
        }
        assumptions
    }

    fn complete_stage(&self, path: &Path, target: &mut Target) -> Option<String> {
        let by_name = stage_in_name(path);
        let mut by_words = None;
        // Where any function may be an entry point, the text has no one stage.
        if !Dialect::unstated(target.language).allows(Feature::NamedEntryPoints) {
            by_words = self.stage_by_words();
            let is_agreed = by_name == by_words.map(|sign| sign.stage);
            let agreed = if is_agreed { by_name } else { None };
            target.stated.stage = self.pragma_stage.or(stage_of_suffix(path)).or(agreed);
        }
        let is_sure = target.stated.stage.is_some();
        let guess = match by_words {
            Some(StageWord { stage, word }) if !is_sure => {
                Inferred::new(Some(stage), format!("it uses `{word}`"))
            }
            _ if self.pragma_stage.is_some() => Inferred::new(by_name, "of its pragma"),
            _ => Inferred::new(by_name, "of its name"),
        };
        target.guessed.stage = guess.value;
        let article = if is_sure { "A" } else { "Probably a" };
        let stage = target.assumed_stage()?.name(target.language);
        Some(format!(
            "{article} {stage} shader, because {}.",
            guess.reason
        ))
    }

    fn stage_by_words(&self) -> Option<StageWord> {
        let words = &self.stage_words;
        let is_telling = |word: &&StageWord| !word.stage.row().shares_builtins;
        if let Some(telling) = words.iter().find(is_telling) {
            return Some(*telling);
        }
        let first = *words.first()?;
        let all_agree = words.iter().all(|word| word.stage == first.stage);
        all_agree.then_some(first)
    }

    fn complete_api(&self, target: &mut Target) -> String {
        let used = match self.vulkan_word {
            Some(word) if !self.has_opengl_word => format!("`{word}`"),
            _ if target.stated.stage.is_some_and(suggests_vulkan) => "this stage".into(),
            _ => return "No API is stated, so whatever any of them accepts is accepted.".into(),
        };
        target.guessed.api = Some(Api::Vulkan);
        format!("Probably for Vulkan, because it uses {used}.")
    }
}

/// What an editor makes of the suffix.
fn usual_language(suffix: Suffix) -> Option<Language> {
    match suffix {
        Suffix::Source(language) | Suffix::Header(language) => Some(language),
        Suffix::Stage(_) => Some(Language::Glsl),
        _ => None,
    }
}

fn suggests_vulkan(stage: Stage) -> bool {
    stage.traces_rays() || matches!(stage, Stage::Mesh | Stage::Task)
}

fn writes_a_render_target(file: &LexedFile) -> bool {
    const SEMANTIC: &str = "SV_Target";
    file.tokens.iter().any(|token| {
        let start = token.name.get(..SEMANTIC.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(SEMANTIC))
    })
}

fn only_sets_macros_and_includes(file: &LexedFile) -> bool {
    // A directive's tokens leave out its `#`.
    let in_directives: usize = file.directives().map(|line| line.len() + 1).sum();
    in_directives == file.tokens.len() && file.directives().any(|line| line[0].name == "include")
}
