//! One pass over a file's words, in all branches. It runs on every edit.

use std::path::Path;

use super::file_names::language_of_suffix;
use super::signs::{SIGNS, Sign};
use crate::dialect::{Api, Language, Stage};
use crate::preprocess::{Kind, LexedFile, RawToken, code_lines, included_path};
use crate::source::Name;

/// The start of HLSL's system-value semantics.
const SYSTEM_VALUE: &str = "SV_";

/// What follows the parameters of `float4 f() : SV_Target {`.
const RESULT_SEMANTIC: [Kind; 3] = [Kind::Colon, Kind::Word, Kind::OpenBrace];

#[derive(Default)]
pub(super) struct Evidence {
    pub hlsl_words: usize,
    pub glsl_words: usize,
    pub has_version: bool,
    pub has_entry_point: bool,
    /// The last word that only Vulkan has.
    pub vulkan_word: Option<&'static str>,
    pub has_opengl_word: bool,
    pub stage_words: Vec<StageWord>,
    pub pragma_stage: Option<Stage>,
    pub included_language: Option<Language>,
}

#[derive(Clone, Copy)]
pub(super) struct StageWord {
    pub stage: Stage,
    pub word: &'static str,
}

impl Evidence {
    pub fn of(file: &LexedFile) -> &Evidence {
        file.evidence.get_or_init(|| Evidence::gathered_from(file))
    }

    fn gathered_from(file: &LexedFile) -> Evidence {
        let signs = &*SIGNS;
        let mut evidence = Evidence::default();
        let redefined = redefined_signs(file);
        for (index, token) in file.tokens.iter().enumerate() {
            let after = &file.tokens[index + 1..];
            match token.kind {
                Kind::Word => match signs.get(&token.name) {
                    Some(_) if redefined.contains(&token.name) => {}
                    Some(sign) => evidence.note_sign(sign, after.first()),
                    None if token.name.starts_with(SYSTEM_VALUE) => evidence.hlsl_words += 1,
                    None => {}
                },
                Kind::Hash if token.starts_line() => {
                    evidence.note_directive(file, &file.tokens[index + 1..file.line_end(index)]);
                }
                Kind::CloseParen => {
                    let next = after.iter().take(RESULT_SEMANTIC.len());
                    evidence.has_entry_point |= next.map(|token| token.kind).eq(RESULT_SEMANTIC);
                }
                _ => {}
            }
        }
        evidence
    }

    fn note_sign(&mut self, sign: &Sign, next: Option<&RawToken>) {
        if sign.before.is_some() && sign.before != next.map(|token| token.kind) {
            return;
        }
        self.has_entry_point |= sign.is_entry_point;
        if let Some(language) = sign.language {
            *language.pick(&mut self.hlsl_words, &mut self.glsl_words) += 1;
        }
        if let Some(stage) = sign.stage {
            let word = sign.shown;
            self.stage_words.push(StageWord { stage, word });
        }
        match sign.api {
            Some(Api::Vulkan) => self.vulkan_word = Some(sign.shown),
            Some(Api::OpenGl) => self.has_opengl_word = true,
            _ => {}
        }
    }

    fn note_directive(&mut self, file: &LexedFile, line: &[RawToken]) {
        // Four tokens reach the stage in `pragma shader_stage(vertex)`.
        let words: Vec<&str> = line
            .iter()
            .take(4)
            .filter(|token| token.kind == Kind::Word)
            .map(|token| token.name.as_str())
            .collect();
        match words[..] {
            ["version", ..] => self.has_version = true,
            ["extension", ..] => self.glsl_words += 1,
            ["pragma", "shader_stage", stage] => self.pragma_stage = Stage::named(stage),
            ["pragma", "kernel", ..] => self.has_entry_point = true,
            ["include", ..] => {
                if let Some((path, ..)) = included_path(file, line)
                    && let Some(language) = language_of_suffix(Path::new(path))
                {
                    self.included_language = Some(language);
                }
            }
            _ => {}
        }
    }
}

/// After `#define float3 vec3`, `float3` shows nothing.
fn redefined_signs(file: &LexedFile) -> Vec<Name> {
    let mut names = Vec::new();
    for line in file.directives() {
        if let [directive, defined, _, ..] = line
            && directive.name == "define"
            && SIGNS
                .get(&defined.name)
                .is_some_and(|sign| sign.language.is_some() && !sign.is_entry_point)
            && !names.contains(&defined.name)
        {
            names.push(defined.name);
        }
    }
    names
}

/// Whether it has, outside all brackets, what can only stand in a function.
pub(super) fn holds_statements(file: &LexedFile) -> bool {
    let code: Vec<&RawToken> = code_lines(&file.tokens).flatten().collect();
    let mut depth = 0;
    let mut starts_statement = true;
    for pair in code.windows(2) {
        let (token, next) = (pair[0], pair[1].kind);
        let is_control = ["if", "for", "while"].contains(&token.name.as_str());
        let is_change = matches!(next, Kind::Dot | Kind::Assign) || next.compounded().is_some();
        if depth == 0 && starts_statement && token.kind == Kind::Word && (is_control || is_change) {
            // Beside a function, it is a slip.
            let starts_function = |three: &[&RawToken]| {
                three[0].kind == Kind::Word
                    && !["else", "return"].contains(&three[0].name.as_str())
                    && three[1].kind == Kind::Word
                    && three[2].kind == Kind::OpenParen
            };
            return !code.windows(3).any(starts_function);
        }
        depth += i32::from(matches!(token.kind, Kind::OpenBrace | Kind::OpenParen));
        depth -= i32::from(matches!(token.kind, Kind::CloseBrace | Kind::CloseParen));
        starts_statement = token.kind == Kind::Semicolon;
    }
    false
}
