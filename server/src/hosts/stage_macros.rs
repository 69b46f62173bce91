//! Hosts that compile one file once for each stage: `#ifdef VERTEX` beside `#ifdef FRAGMENT`.

use super::{Host, Section, Shader};
use crate::dialect::{Language, Stage};

const CONDITIONALS: &[&str] = &["if", "ifdef", "elif"];

/// What may stand around the stage's name in the macro's, as in `COMPILING_VERTEX_SHADER`.
const FILLERS: &[&str] = &[
    "SHADER",
    "STAGE",
    "COMPILE",
    "COMPILING",
    "TYPE",
    "IS",
    "PROGRAM",
    "GL",
];

/// The names of later stages, such as `MESH`, more often mean something else.
const LAST_STAGE: Stage = Stage::Compute;

pub(super) struct StageMacros;

impl Host for StageMacros {
    fn language(&self) -> Language {
        Language::Glsl
    }

    fn sections(&self, shader: &Shader<'_>) -> Option<Vec<Section>> {
        if shader.has_stage {
            return None;
        }
        let directives = shader.file.directives();
        let conditions = directives.filter(|line| CONDITIONALS.contains(&line[0].name.as_str()));
        let mut sections: Vec<Section> = Vec::new();
        let mut defined_here = Vec::new();
        for name in conditions.flatten().map(|token| token.name.as_str()) {
            let Some(stage) = stage_of_macro(name) else {
                continue;
            };
            let has_section = sections.iter().any(|section| section.stage == Some(stage));
            if has_section || defined_here.contains(&name) {
                continue;
            }
            if shader.has_directive("define", name) {
                defined_here.push(name);
                continue;
            }
            sections.push(Section {
                stage: Some(stage),
                define: Some(name),
                ..Section::default()
            });
        }
        (sections.len() > 1).then_some(sections)
    }
}

fn stage_of_macro(name: &str) -> Option<Stage> {
    let mut words = name
        .split('_')
        .filter(|word| !word.is_empty() && !FILLERS.contains(word));
    let stage = Stage::named(words.next()?)?;
    let names_only_the_stage = words.next().is_none() && name == name.to_uppercase();
    (names_only_the_stage && stage <= LAST_STAGE).then_some(stage)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Fixture;

    const BOTH: &str =
        "#version 330\n#ifdef VERTEX\n#elif defined(COMPILING_FS)\n#endif\nvoid main() {}";

    #[test]
    fn a_macro_names_a_stage_and_nothing_else() {
        assert_eq!(stage_of_macro("_GL_VERTEX_SHADER_"), Some(Stage::Vertex));
        for name in ["VERTEX_COLOR", "vertex", "MESH", "SHADER"] {
            assert_eq!(stage_of_macro(name), None, "{name}");
        }
    }

    #[test]
    fn each_tested_stage_is_a_program() {
        let fixture = Fixture::new(BOTH);
        assert_eq!(
            fixture.stages(),
            [Some(Stage::Vertex), Some(Stage::Fragment)]
        );
        assert_eq!(
            fixture.targets()[1].prologue.text,
            "#define COMPILING_FS 1\n"
        );
    }

    #[test]
    fn a_file_that_has_chosen_is_one_program() {
        let stages = |text: String| Fixture::new(&text).stages();
        assert_eq!(
            stages(format!("//- a.frag\n{BOTH}")),
            [Some(Stage::Fragment)]
        );
        assert_eq!(stages(format!("{BOTH}\n#define VERTEX")), [None]);
    }
}
