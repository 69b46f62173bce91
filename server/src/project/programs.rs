//! Files that hold several programs: ShaderLab's blocks, sections by stage, and stages chosen by macro.

use std::ops::Range;

use super::infer::{Suffix, suffix_of};
use crate::dialect::{Language, Stage};
use crate::preprocess::{Kind, LexedFile};
use crate::source::Limit;

/// One of a file's programs.
#[derive(Default)]
pub(super) struct Section {
    /// `None` for the whole text.
    pub parts: Option<Vec<Range<usize>>>,
    pub stage: Option<Stage>,
    pub define: Option<&'static str>,
    /// Unity puts headers of its own before it.
    pub is_fragment: bool,
}

/// One more than the limit shows that it was passed.
const MOST_SECTIONS: usize = Limit::Programs.most() + 1;

pub(super) fn sections(file: &LexedFile, language: Language, has_stage: bool) -> Vec<Section> {
    let mut found = match language {
        Language::Hlsl
            if suffix_of(&file.path) == Some(Suffix::ShaderLab)
                && file.tokens.iter().any(|token| token.name == "Shader") =>
        {
            return shader_lab(file);
        }
        Language::Hlsl => Vec::new(),
        Language::Glsl => marked(file),
    };
    if found.is_empty() && language == Language::Glsl && !has_stage {
        found = by_macro(file);
    }
    if found.is_empty() {
        vec![Section::default()]
    } else {
        found
    }
}

/// `HLSLPROGRAM` and `CGPROGRAM` blocks, each after the include blocks of the braces around it.
fn shader_lab(file: &LexedFile) -> Vec<Section> {
    let (mut sections, mut shared) = (
        Vec::<Section>::new(),
        Vec::<(usize, &str, Range<usize>)>::new(),
    );
    // For each open brace, the number of sections before it.
    let mut braces: Vec<usize> = Vec::new();
    let mut tokens = file.tokens.iter();
    while let Some(token) = tokens.next().filter(|_| sections.len() < MOST_SECTIONS) {
        let word = token.name.as_str();
        let dialect = word
            .strip_suffix("PROGRAM")
            .or(word.strip_suffix("INCLUDE"))
            .filter(|dialect| ["HLSL", "CG", "GLSL"].contains(dialect));
        match (token.kind, dialect) {
            (Kind::OpenBrace, _) => braces.push(sections.len()),
            (Kind::CloseBrace, _) => {
                braces.pop();
                shared.retain(|(depth, ..)| *depth <= braces.len());
            }
            (_, Some(dialect)) => {
                let end = tokens
                    .find(|token| token.name.strip_prefix("END") == Some(dialect))
                    .map_or(file.text.len(), |end| end.start as usize);
                let text = token.end as usize..end;
                if word.ends_with("INCLUDE") {
                    // It also applies to the programs above it, which we can only read in the order of the text.
                    sections
                        .iter_mut()
                        .skip(braces.last().copied().unwrap_or(0))
                        .for_each(|section| section.is_fragment = true);
                    shared.push((braces.len(), dialect, text));
                } else if dialect != "GLSL" {
                    let before = shared
                        .iter()
                        .filter(|block| block.1 == dialect)
                        .map(|block| block.2.clone());
                    sections.push(Section {
                        parts: Some(before.chain([text]).collect()),
                        is_fragment: dialect == "CG",
                        ..Section::default()
                    });
                }
            }
            _ => {}
        }
    }
    sections
}

/// `#shader vertex`, `#type vertex`, `#pragma stage vertex` and Godot's `#[vertex]`. What comes before the first is shared.
fn marked(file: &LexedFile) -> Vec<Section> {
    let (mut depth, mut cuts_conditional) = (0, false);
    let marks: Vec<(Stage, Range<usize>)> = file
        .directives()
        .filter_map(|line| {
            depth += i32::from(line[0].name.starts_with("if")) - i32::from(line[0].name == "endif");
            let stage = match line {
                [mark, stage]
                    if mark.name == "shader" || mark.name == "type" || mark.name == "stage" =>
                {
                    stage
                }
                [pragma, mark, stage] if pragma.name == "pragma" && mark.name == "stage" => stage,
                [open, stage, _] if open.kind == Kind::OpenBracket => stage,
                _ => return None,
            };
            let stage = Stage::named(&stage.name)?;
            cuts_conditional |= depth > 0;
            Some((
                stage,
                file.line_start(file.line_of(line[0].start)) as usize
                    ..line[line.len() - 1].end as usize,
            ))
        })
        .take(MOST_SECTIONS)
        .collect();
    // Then the conditionals pick the stage, and no host cuts the file at the marks.
    if cuts_conditional {
        return Vec::new();
    }
    let section = |(position, (stage, mark)): (usize, &(Stage, Range<usize>))| {
        let end = marks
            .get(position + 1)
            .map_or(file.text.len(), |next| next.1.start);
        Section {
            parts: Some(vec![0..marks[0].1.start, mark.end..end]),
            stage: Some(*stage),
            ..Section::default()
        }
    };
    marks.iter().enumerate().map(section).collect()
}

/// `#ifdef VERTEX` beside `#ifdef FRAGMENT`, with any of the usual words around the stage's name.
fn by_macro(file: &LexedFile) -> Vec<Section> {
    let stage_of = |name: &str| {
        let mut words = name.split('_').filter(|word| {
            ![
                "",
                "SHADER",
                "STAGE",
                "COMPILE",
                "COMPILING",
                "TYPE",
                "IS",
                "PROGRAM",
                "GL",
            ]
            .contains(word)
        });
        Stage::named(words.next()?).filter(|stage| {
            words.next().is_none() && *stage <= Stage::Compute && name == name.to_uppercase()
        })
    };
    let defined: Vec<&str> = file
        .directives()
        .filter(|line| line[0].name == "define")
        .filter_map(|line| Some(line.get(1)?.name.as_str()))
        .collect();
    let mut sections: Vec<Section> = Vec::new();
    for token in file
        .directives()
        .filter(|line| ["if", "ifdef", "elif"].contains(&line[0].name.as_str()))
        .flatten()
    {
        let stage = stage_of(&token.name).filter(|&stage| {
            !defined.contains(&token.name.as_str())
                && sections.iter().all(|section| section.stage != Some(stage))
        });
        sections.extend(stage.map(|stage| Section {
            stage: Some(stage),
            define: Some(token.name.as_str()),
            ..Section::default()
        }));
    }
    if sections.len() > 1 {
        sections
    } else {
        Vec::new()
    }
}
