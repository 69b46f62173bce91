//! ShaderLab, the language around the programs of a Unity shader.

mod parser;
mod programs;
mod properties;
#[cfg(test)]
mod tests;

pub use parser::Lab;
pub(super) use programs::sections;
pub use properties::{Property, derived_names};

use crate::dialect::Language;
use crate::hosts::Embedding;
use crate::hosts::shader::has_suffix;
use crate::preprocess::LexedFile;
use crate::rules::Diagnostic;
use crate::unit::Unit;

pub(super) const EMBEDDING: Embedding = Embedding {
    name: "ShaderLab",
    id: "shaderlab",
    suffix: "shader",
    language: Language::Hlsl,
};

/// Other engines use the suffix too.
pub fn is_shader_lab(file: &LexedFile) -> bool {
    has_suffix(&file.path, EMBEDDING.suffix)
        && file
            .tokens
            .first()
            .is_some_and(|first| first.name.eq_ignore_ascii_case("Shader"))
}

/// What is wrong outside the programs. The spans are in the file.
pub fn diagnose<'a>(
    file: &LexedFile,
    programs: impl Iterator<Item = &'a Unit> + Clone,
) -> Vec<Diagnostic> {
    if !is_shader_lab(file) {
        return Vec::new();
    }
    let Lab {
        properties,
        mut mistakes,
        ..
    } = Lab::of(&file.text, &file.tokens);
    for property in &properties {
        mistakes.extend(programs.clone().find_map(|unit| property.mismatch_in(unit)));
    }
    mistakes
}
